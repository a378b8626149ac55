-- One row per comparison, topic and check that its design asks for.
select comparison_id, topic_id, check_name, outcome as status, branch
from {{ ref('rankpack', 'topic_checks') }}
where is_held
