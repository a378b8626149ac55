-- One row per comparison: whether only the intended thing changed, and what did change.
with checks as (
    select
        comparison_id,
        not bool_or(is_held and status = 'fail') as valid,
        bool_or(is_held and check_name in ('ids', 'hash') and not_observed > 0) as is_partial,
        {{ collect(record(check_no='check_no', factor='factor', status='status', is_held='is_held')) }} as checks
    from {{ ref('rankpack', 'proof_summary') }}
    group by comparison_id
),

failing as (
    select comparison_id, count(distinct topic_id) as topics from {{ ref('rankpack', 'proof_checks') }}
    where status = 'fail'
    group by comparison_id
)

select
    comparisons.comparison_id, comparisons.baseline, comparisons.treatment, comparisons.design,
    -- A branch of an invalid comparison is invalid.
    checks.valid and coalesce(declared.valid, true) as valid,
    case when comparisons.design = 'system' then 'not_checked' when checks.is_partial then 'partial' else 'complete' end
        as evidence,
    coalesce(failing.topics, 0) as failing_topics,
    {% for column, test in {
        'changed': "one.status = 'fail' and one.factor != 'uniqueness'",
        'held_fixed': "one.status in ('pass', 'shared') and one.factor != 'uniqueness'",
        'not_observed': "one.status = 'not_observed'",
    }.items() %}
        {{ each(keep('checks.checks', 'one', test), 'one', 'one.factor') }} as {{ column }},
    {% endfor %}
    comparisons.listed_top, comparisons.comparison_no, comparisons.declared_id, comparisons.branch, comparisons.sweep
from {{ ref('rankpack', 'study_comparisons') }} as comparisons
inner join checks on comparisons.comparison_id = checks.comparison_id
left join checks as declared on comparisons.declared_id = declared.comparison_id
left join failing on comparisons.comparison_id = failing.comparison_id
