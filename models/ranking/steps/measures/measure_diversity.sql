-- One row per task and topic with a hit: ndeval's measures, with supported claims as subtopics. Its ideal
-- list is built greedily, with ties to the higher id. The linter cannot parse a fold's lambda.
-- noqa: disable=PRS
{% set novelty = 'power(1 - coalesce(alpha, 5e-1), seen)' %}

with supporting as (
    select
        labels_version, topic_id, claim_nos,
        row_number() over (partition by labels_version, topic_id order by candidate_id) as id_no
    from {{ ref('rankpack', 'labels') }}
    where claim_nos is not null
),

topics as (
    select
        labels_version, topic_id,
        {{ collect(record(id_no='id_no', claim_nos='claim_nos')) }} as offers,
        array_distinct(flatten({{ collect('claim_nos') }})) as claim_nos
    from supporting
    group by labels_version, topic_id
),

tasks as (
    select
        topics.*, measures.measure_no, measures.alpha,
        if(measures.family = 'alpha_nDCG', least(measures.cutoff, {{ size('topics.offers') }}), 1) as steps
    from topics
    cross join {{ ref('rankpack', 'ranking_measures') }} as measures
    where measures.model = 'measure_diversity'
),

{% set start = record(
    dcg='0e0', taken=empty_list('bigint'), worth=each(series(largest('claim_nos')), 'claim_no', '1e0')
) %}
{% set best = largest(each(keep('offers', 'offer', 'not array_contains(so_far.taken, offer.id_no)'), 'offer', record(
    gain=total(each('offer.claim_nos', 'claim_no', item('so_far.worth', 'claim_no'))),
    id_no='offer.id_no',
    claim_nos='offer.claim_nos',
))) %}
ideal as (
    select
        labels_version, measure_no, topic_id, {{ size('claim_nos') }} as claims,
        {% call fold(series('steps'), start, 'so_far', 'place') %}
            {{ item(each(list_of(best), 'best', record(
                dcg='so_far.dcg + best.gain / log2(place + 1)',
                taken='array_append(so_far.taken, best.id_no)',
                worth=each(series(size('so_far.worth')), 'claim_no', item('so_far.worth', 'claim_no')
                    ~ ' * if(array_contains(best.claim_nos, claim_no), 1 - coalesce(alpha, 0), 1)'),
            )), 1) }}
        {% endcall %} as best_list
    from tasks
),

hits as (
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
        when 'alpha_nDCG' then found.dcg / (ideal.best_list).dcg
        when 'StRecall' then found.claims / ideal.claims
        -- Against a list in which every candidate supports every claim; past rank 64 that adds nothing.
        when 'ERR_IA' then found.err / ideal.claims
            / {{ total(each(series('least(found.cutoff, 64)'), 'place', 'power(5e-1, place - 1) / place')) }}
    end as value
from found
inner join ideal
    on
        found.labels_version = ideal.labels_version and found.measure_no = ideal.measure_no
        and found.topic_id = ideal.topic_id
