-- One row per version that has a label card.
select distinct version, scale, unit, assessor_rule, adjudication, unjudged_policy, limitations, coalesce(role, 'overlay') as role
from {{ input('label_cards') }} as given
