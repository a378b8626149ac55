-- One row per missing label that bears on a range in unjudged_ranges.
{{ config(meta={'skip_without': 'unjudged_ranges where open > 0'}) }}

with labels as (
    select topic_id, {{ explode('candidates') }} as candidate_id, claim_id, worth as influence
    from {{ ref('rankpack', 'open_supports') }}
    union all
    select judgments.topic_id, judgments.candidate_id, null, judgments.influence
    from {{ ref('rankpack', 'open_judgments') }} as judgments
    inner join {{ ref('rankpack', 'unjudged_ranges') }} as ranges on judgments.comparison_id = ranges.comparison_id
    inner join {{ ref('rankpack', 'primary_measure') }} as primary_measure on ranges.measure = primary_measure.measure
)

select topic_id, candidate_id, claim_id, max(influence) as influence
from labels
group by topic_id, candidate_id, claim_id
