-- The `hash` check: one row per comparison that it is run for, topic and status, and one per candidate that fails.
-- A text is shown by its digest alone, since violations are printed where passages must not be.
{{ config(meta={'skip_without': 'study_comparisons where runs_record or exists (select 1 from stg_candidates)'}) }}
{% set fields = ['text_digest', 'source_id', 'capture_version', 'start_offset', 'end_offset', 'scored_chars'] %}

with records as (
    select * from {{ ref('rankpack', 'study_comparisons') }} where comparison_id = hash_by
),

sides as (
    select
        records.comparison_id, matches.topic_id, matches.candidate_id,
        coalesce(matches.baseline_hash, baseline.content_hash) as baseline_content_hash,
        coalesce(matches.treatment_hash, treatment.content_hash) as treatment_content_hash,
        {% for field in fields %}
            baseline.{{ field }} as baseline_{{ field }},
            treatment.{{ field }} as treatment_{{ field }},
        {% endfor %}
        baseline.given_in != treatment.given_in as two_versions,
        if(
            coalesce(matches.baseline_hash, matches.treatment_hash) is null,
            baseline.given_in != treatment.given_in,
            records.baseline_run_id != records.treatment_run_id
        ) as two_hashes
    from {{ ref('rankpack', 'pool_matches') }} as matches
    inner join records on matches.pair_id = records.pair_id
    {{ join_both_sides(ref('rankpack', 'stg_candidates'), 'candidates') }}
    where
        matches.baseline_rank is not null and matches.treatment_rank is not null
        and (records.runs_record or exists (select 1 from {{ ref('rankpack', 'stg_candidates') }}))
),

compared as (
    select
        *,
        case
            {% for field in ['content_hash'] + fields %}
                when baseline_{{ field }} != treatment_{{ field }} then '{{ field | replace("_digest", "") }}'
            {% endfor %}
        end as field
    from sides
)

select distinct
    comparison_id, topic_id,
    case
        when field is not null then 'fail'
        when baseline_content_hash = treatment_content_hash and two_hashes then 'pass'
        when baseline_text_digest = treatment_text_digest then if(two_versions, 'pass', 'shared')
        when baseline_content_hash = treatment_content_hash then 'shared'
        else 'not_observed'
    end as status,
    if(field is null, null, candidate_id) as candidate_id,
    field,
    {% for side in ['baseline', 'treatment'] %}
        case field
            when 'text' then 'md5 ' || substr({{ side }}_text_digest, 1, 8)
            {% for field in ['content_hash'] + fields[1:] %}
                when '{{ field }}' then cast({{ side }}_{{ field }} as string)
            {% endfor %}
        end as {{ side }}_value{{ ',' if loop.first }}
    {% endfor %}
from compared
