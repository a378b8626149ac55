-- One row per gated comparison and measure. A blank measure is the primary one.
select distinct comparison_id, measure, min_gain, max_topic_loss, max_p, not_worse, margin
from {{ input('gates') }} as given
