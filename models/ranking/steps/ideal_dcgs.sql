-- One row per version of the labels, number of labels granted, nDCG measure and topic with a gain: the
-- DCG of the judged candidates in their best order.
{{ config(meta={'skip_without': "ranking_measures where family = 'nDCG'"}) }}
{% set worth = dcg_worth('given', 'mapped') %}

with judgments as (
    select counts.*, measures.measure_no, measures.dcg, measures.cutoff, measures.rel
    from {{ ref('rankpack', 'gain_counts') }} as counts
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where
        measures.family = 'nDCG' and (counts.gain > 0 or measures.gains is not null)
        and (counts.granted = 0 or measures.measure_no = 1)
),

grades as (
    select
        given.labels_version, given.granted, given.measure_no, given.topic_id, given.cutoff, given.candidates,
        {{ worth }} as worth,
        cast(sum(given.candidates) over (
            partition by given.labels_version, given.granted, given.measure_no, given.topic_id
            order by {{ worth }} desc, given.candidates asc rows unbounded preceding
        ) as bigint) - given.candidates as above
    from judgments as given
    left join {{ ref('rankpack', 'gain_maps') }} as mapped
        on given.measure_no = mapped.measure_no and given.gain = mapped.gain
),

places as (
    select *, {{ explode(series('least(candidates, cutoff - above)')) }} as nth from grades
    where cutoff is null or above < cutoff
)

select labels_version, granted, measure_no, topic_id, {{ steady_sum('worth / log2(above + nth + 1)') }} as dcg
from places
group by labels_version, granted, measure_no, topic_id
