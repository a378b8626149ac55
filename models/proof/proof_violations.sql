-- One row per thing that fails a check, down to the candidate where there is one.
{{ config(meta={'skip_without': "proof_checks where status = 'fail'"}) }}

with failed as (
    select comparisons.*, checks.topic_id, checks.check_name
    from {{ ref('rankpack', 'proof_checks') }} as checks
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons
        on checks.comparison_id = comparisons.comparison_id
    where checks.status = 'fail'
)

{% for name, (model, _) in record_checks().items() %}
    select
        failed.comparison_id, failed.topic_id, failed.check_name, found.candidate_id,
        found.baseline_value, found.treatment_value, found.field, failed.branch
    from failed
    inner join {{ ref('rankpack', model) }} as found
        on failed.{{ name }}_by = found.comparison_id and failed.topic_id = found.topic_id
    where failed.check_name = '{{ name }}' and found.status = 'fail'
    union all
{% endfor %}

select
    failed.comparison_id, failed.topic_id, failed.check_name, matches.candidate_id,
    cast(matches.baseline_rank as string), cast(matches.treatment_rank as string), 'rank', failed.branch
from failed
inner join {{ ref('rankpack', 'pool_matches') }} as matches
    on failed.pair_id = matches.pair_id and failed.topic_id = matches.topic_id
where
    failed.check_name in ('ids', 'order')
    and (
        matches.baseline_rank is null
        or (matches.treatment_rank is null and failed.listed_top is null)
        or (matches.baseline_rank != matches.treatment_rank and failed.check_name = 'order')
    )

union all
select
    failed.comparison_id, failed.topic_id, failed.check_name, repeats.candidate_id,
    {% for side in ['baseline', 'treatment'] %}
        cast(max(if(repeats.run_id = failed.{{ side }}_run_id, repeats.times, null)) as string),
    {% endfor %}
    'times listed', failed.branch
from failed
inner join {{ ref('rankpack', 'duplicate_candidates') }} as repeats
    on failed.topic_id = repeats.topic_id and repeats.run_id in (failed.baseline_run_id, failed.treatment_run_id)
where failed.check_name = 'unique'
group by failed.comparison_id, failed.topic_id, failed.check_name, repeats.candidate_id, failed.branch

union all
select
    failed.comparison_id, failed.topic_id, failed.check_name, null,
    {% for side in ['baseline', 'treatment'] %}
        case failed.check_name
            when 'count' then cast(pools.{{ side }}_size as string)
            when 'rule' then failed.{{ side }}_packer
            when 'budget' then cast(failed.{{ side }}_budget as string)
        end,
    {% endfor %}
    failed.check_name, failed.branch
from failed
inner join {{ ref('rankpack', 'pool_digests') }} as pools
    on failed.pair_id = pools.pair_id and failed.topic_id = pools.topic_id
where failed.check_name in ('count', 'rule', 'budget')
