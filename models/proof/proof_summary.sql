-- One row per comparison and check, with its topics counted by status.
select
    comparison_id, check_no, check_name, factor, is_held,
    {{ first_status('outcome') }} as status,
    count(if(outcome = 'fail', 1, null)) as failed,
    count(if(outcome = 'not_observed', 1, null)) as not_observed,
    count(if(outcome = 'shared', 1, null)) as shared,
    count(if(outcome = 'pass', 1, null)) as passed,
    branch
from {{ ref('rankpack', 'topic_checks') }}
group by comparison_id, check_no, check_name, factor, is_held, branch
