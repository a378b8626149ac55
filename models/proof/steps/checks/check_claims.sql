-- The `claims` check: one row per comparison that it is run for, topic and status, and one per claim or support that fails.
{{ config(meta={'skip_without': 'stg_claims'}) }}

with records as (
    select * from {{ ref('rankpack', 'study_comparisons') }} where comparison_id = claims_by
),

statements as (
    select
        version, topic_id, claim_id, '' as candidate_id, given_in, text,
        'weight ' || {{ number_text('weight') }} || if(mandatory, ', mandatory', '') as value
    from {{ ref('rankpack', 'stg_claims') }}
    union all
    select
        version, topic_id, claim_id, candidate_id, given_in, null as text,
        concat_ws(' ', 'supports', 'from ' || cast(start_offset as string), 'to ' || cast(end_offset as string)) as value
    from {{ ref('rankpack', 'stg_supports') }}
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select records.comparison_id, statements.*
        from statements
        inner join records
            on statements.version = records.{{ side }}_claims_version
    ),
{% endfor %}

compared as (
    select
        comparison_id, topic_id,
        nullif(candidate_id, '') as candidate_id,
        'claim ' || claim_id as field,
        case
            when (baseline.value is distinct from treatment.value) or baseline.text != treatment.text then 'fail'
            else if(baseline.given_in = treatment.given_in, 'shared', 'pass')
        end as status,
        baseline.value
        || if(baseline.text != treatment.text, ', text md5 ' || substr(md5(baseline.text), 1, 8), '') as baseline_value,
        treatment.value
        || if(baseline.text != treatment.text, ', text md5 ' || substr(md5(treatment.text), 1, 8), '') as treatment_value
    from baseline
    full join treatment using (comparison_id, topic_id, claim_id, candidate_id)
)

select distinct comparison_id, topic_id, status, {{ failures_only('field') }}
from compared
