-- The `gain` check: one row per comparison that it is run for, topic and status, and one per judgment that fails.
with records as (
    select * from {{ ref('rankpack', 'study_comparisons') }} where comparison_id = gain_by
),

recorded as (
    select records.comparison_id, matches.topic_id, matches.candidate_id, matches.baseline_gain, matches.treatment_gain
    from {{ ref('rankpack', 'pool_matches') }} as matches
    inner join records on matches.pair_id = records.pair_id
    -- A sensitivity branch is not an edit made after the run.
    where coalesce(matches.baseline_gain, matches.treatment_gain) is not null and records.branch is null
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select records.comparison_id, gains.topic_id, gains.candidate_id, gains.gain, gains.given_in
        from {{ ref('rankpack', 'stg_gains') }} as gains
        inner join records
            on gains.version = records.{{ side }}_gains_version
    ),
{% endfor %}

judgments as (
    select
        comparison_id, topic_id, candidate_id,
        case
            when (baseline.gain is distinct from treatment.gain)
                then {{ record(field="'gain'", was='baseline.gain', now='treatment.gain') }}
            {% for side in ['baseline', 'treatment'] %}
                when recorded.{{ side }}_gain is not null and (recorded.{{ side }}_gain is distinct from {{ side }}.gain)
                    then {{ record(field="'gain as recorded by the " ~ side ~ " run, and now'",
                                   was='recorded.' ~ side ~ '_gain', now=side ~ '.gain') }}
            {% endfor %}
        end as fault,
        baseline.given_in != treatment.given_in
        or coalesce(recorded.baseline_gain, recorded.treatment_gain) is not null as two_records
    from baseline
    full join treatment using (comparison_id, topic_id, candidate_id)
    full join recorded using (comparison_id, topic_id, candidate_id)
),

compared as (
    select
        comparison_id, topic_id, candidate_id, fault.field,
        case when fault.field is not null then 'fail' when two_records then 'pass' else 'shared' end as status,
        {{ number_text('fault.was') }} as baseline_value,
        {{ number_text('fault.now') }} as treatment_value
    from judgments
)

select distinct comparison_id, topic_id, status, {{ failures_only('field') }}
from compared
