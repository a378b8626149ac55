-- One row per thing that fails a check, down to the candidate where there is one.
{{ config(meta={'skip_without': "proof_checks where status = 'fail'"}) }}

with failed as (
    select
        checks.comparison_id, checks.topic_id, checks.check_name, comparisons.branch, comparisons.pair_id,
        comparisons.records_id, comparisons.listed_top, comparisons.baseline_packer, comparisons.treatment_packer,
        comparisons.baseline_budget, comparisons.treatment_budget
    from {{ ref('rankpack', 'proof_checks') }} as checks
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons
        on checks.comparison_id = comparisons.comparison_id
    where checks.status = 'fail'
)

select
    failed.comparison_id, failed.topic_id, failed.check_name, found.candidate_id,
    found.baseline_value, found.treatment_value, found.field, failed.branch
from failed
inner join {{ ref('rankpack', 'record_checks') }} as found
    on failed.records_id = found.records_id and failed.topic_id = found.topic_id and failed.check_name = found.check_name
where found.status = 'fail'

union all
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
    cast(repeats.baseline_times as string), cast(repeats.treatment_times as string), 'times listed', failed.branch
from failed
inner join {{ ref('rankpack', 'check_unique') }} as repeats
    on failed.comparison_id = repeats.comparison_id and failed.topic_id = repeats.topic_id
where failed.check_name = 'unique'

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
inner join {{ ref('rankpack', 'pool_overlaps') }} as pools
    on failed.comparison_id = pools.comparison_id and failed.topic_id = pools.topic_id
where failed.check_name in ('count', 'rule', 'budget')
