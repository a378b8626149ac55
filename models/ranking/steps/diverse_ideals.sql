-- One row per version of the labels, diversity measure and topic with a supported claim: how many
-- there are, and the alpha-DCG of ndeval's ideal list, built greedily with ties to the higher id.
-- The linter cannot parse the two-argument lambda of a fold.
-- noqa: disable=PRS
{{ config(meta={'skip_without': "measure_tasks where model = 'measure_diversity'"}) }}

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
{% set best = largest(each(keep('offers', 'offer', 'not array_contains(ideal.taken, offer.id_no)'), 'offer', record(
    gain=total(each('offer.claim_nos', 'claim_no', item('ideal.worth', 'claim_no'))),
    id_no='offer.id_no',
    claim_nos='offer.claim_nos',
))) %}
built as (
    select
        labels_version, measure_no, topic_id, claim_nos,
        {% call fold(series('steps'), start, 'ideal', 'place') %}
            {{ item(each(list_of(best), 'best', record(
                dcg='ideal.dcg + best.gain / log2(place + 1)',
                taken='array_append(ideal.taken, best.id_no)',
                worth=each(series(size('ideal.worth')), 'claim_no', item('ideal.worth', 'claim_no')
                    ~ ' * if(array_contains(best.claim_nos, claim_no), 1 - coalesce(alpha, 0), 1)'),
            )), 1) }}
        {% endcall %} as ideal_list
    from tasks
)

select labels_version, measure_no, topic_id, {{ size('claim_nos') }} as claims, ideal_list.dcg
from built
