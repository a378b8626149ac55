-- One row per task and topic with a hit: ndeval's measures, with supported claims as subtopics.
{% set novelty = 'power(1 - coalesce(alpha, 5e-1), seen)' %}

with hits as (
    select
        task_id, topic_id, family, labels_version, measure_no, cutoff, alpha, rank,
        {{ explode('claim_nos') }} as claim_no
    from {{ ref('rankpack', 'task_hits') }}
    where model = 'measure_diversity'
),

repeats as (
    select *, row_number() over (partition by task_id, topic_id, claim_no order by rank) - 1 as seen
    from hits
),

found as (
    select
        task_id, topic_id, family, labels_version, measure_no, cutoff,
        {{ steady_sum(novelty ~ ' / log2(rank + 1)') }} as dcg,
        {{ steady_sum(novelty ~ ' / rank') }} as err,
        count(if(seen = 0, 1, null)) as claims
    from repeats
    group by task_id, topic_id, family, labels_version, measure_no, cutoff
)

select
    found.task_id, found.topic_id,
    case found.family
        when 'alpha_nDCG' then found.dcg / ideal.dcg
        when 'StRecall' then found.claims / ideal.claims
        -- Against a list in which every candidate supports every claim; past rank 64 that adds nothing.
        when 'ERR_IA' then found.err / ideal.claims
            / {{ total(each(series('least(found.cutoff, 64)'), 'place', 'power(5e-1, place - 1) / place')) }}
    end as value
from found
inner join {{ ref('rankpack', 'diverse_ideals') }} as ideal
    on
        found.labels_version = ideal.labels_version and found.measure_no = ideal.measure_no
        and found.topic_id = ideal.topic_id
