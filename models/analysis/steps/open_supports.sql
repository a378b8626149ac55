-- One row per valid declared comparison, context measure and thing that missing labels leave open: a
-- claim that an arm's unassessed passages may support or, where PackedGain leads, an unjudged passage.
-- `rise` and `fall` are how far settling it could move the mean delta.
{{ config(meta={'skip_without': "stated_measures where measure in ('Coverage', 'PackedGain')"}) }}

with compared as (
    select stated.comparison_id, stated.measure, stated.topics, comparisons.baseline, comparisons.treatment
    from {{ ref('rankpack', 'stated_measures') }} as stated
    inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons on stated.comparison_id = comparisons.comparison_id
    where stated.measure = 'Coverage' or (stated.measure = 'PackedGain' and stated.result_no = 1)
),

arms as (
    select arm_id, claims_version from {{ ref('rankpack', 'study_arms') }}
    where arm_id in (select {{ explode(list_of('compared.baseline', 'compared.treatment')) }} from compared)
),

-- A label that settles an `unknown` takes its place.
verdicts as (
    select version, topic_id, candidate_id, claim_id, bool_and(supported = 'unknown') as is_unknown
    from {{ input('supports') }} as given
    group by version, topic_id, candidate_id, claim_id
),

assessed as (
    select
        seen_in as version, topic_id, candidate_id,
        {{ collect_if('claim_id', 'is_unknown') }} as unknown_claims
    from {{ overlay('verdicts', ['topic_id', 'candidate_id', 'claim_id'], 'claims_version') }} as seen
    group by seen_in, topic_id, candidate_id
),

-- A passage with no judgment and no row in supports is unknown for every claim.
packed as (
    select
        packed.arm_id, arms.claims_version, packed.topic_id, packed.candidate_id, packed.claim_nos, packed.gain,
        packed.gain is null and assessed.candidate_id is null as is_unseen,
        coalesce(assessed.unknown_claims, {{ empty_list('string') }}) as unknown_claims
    from {{ ref('rankpack', 'packed_passages') }} as packed
    inner join arms on packed.arm_id = arms.arm_id
    left join assessed
        on
            arms.claims_version = assessed.version and packed.topic_id = assessed.topic_id
            and packed.candidate_id = assessed.candidate_id
),

{% set is_open = 'is_unseen or ' ~ size('unknown_claims') ~ ' > 0' %}
contexts as (
    select
        arm_id, claims_version, topic_id,
        flatten({{ collect('claim_nos') }}) as covered_nos,
        array_sort({{ collect_if(
            record(candidate_id='candidate_id', is_unseen='is_unseen', unknown_claims='unknown_claims'), is_open
        ) }}) as passages
    from packed
    group by arm_id, claims_version, topic_id
    having bool_or({{ is_open }})
),

claims as (
    select version, topic_id, claim_id, claim_no, weight / sum(weight) over (partition by version, topic_id order by claim_no
        rows between unbounded preceding and unbounded following) as worth
    from {{ ref('rankpack', 'stg_claims') }}
    where weight > 0
),

-- What each arm could still gain, and through which of its passages.
chances as (
    select
        contexts.arm_id, 'Coverage' as measure, contexts.topic_id, claims.claim_id as item, claims.worth,
        {{ each(
            keep('contexts.passages', 'passage', 'passage.is_unseen or array_contains(passage.unknown_claims, claims.claim_id)'),
            'passage', 'passage.candidate_id'
        ) }} as candidates
    from contexts
    inner join claims on contexts.claims_version = claims.version and contexts.topic_id = claims.topic_id
    where not array_contains(contexts.covered_nos, claims.claim_no)
    union all
    select
        arm_id, 'PackedGain', topic_id, candidate_id,
        greatest({{ top_gain() }}, 0),
        {{ list_of('candidate_id') }}
    from packed
    where gain is null and exists (select 1 from compared where compared.measure = 'PackedGain')
),

{% for side in ['baseline', 'treatment'] %}
    {{ side }} as (
        select
            compared.comparison_id, compared.measure, chances.topic_id, chances.item, chances.candidates,
            chances.worth / compared.topics as worth
        from compared
        inner join chances on compared.{{ side }} = chances.arm_id and compared.measure = chances.measure
        where {{ size('chances.candidates') }} > 0
    ),
{% endfor %}

-- A passage that both arms packed gives the claim to both, and moves nothing alone.
sides as (
    select
        comparison_id, measure, topic_id, item,
        coalesce(baseline.worth, treatment.worth) as worth,
        coalesce(baseline.candidates, {{ empty_list('string') }}) as in_baseline,
        coalesce(treatment.candidates, {{ empty_list('string') }}) as in_treatment
    from baseline
    full join treatment using (comparison_id, measure, topic_id, item)
    where baseline.candidates is distinct from treatment.candidates
),

joined as (
    select *, array_distinct(concat(in_baseline, in_treatment)) as candidates from sides
)

select
    comparison_id, measure, topic_id, worth, candidates,
    if(measure = 'Coverage', item, null) as claim_id,
    if({{ size('candidates') }} > {{ size('in_baseline') }}, worth, 0) as rise,
    if({{ size('candidates') }} > {{ size('in_treatment') }}, worth, 0) as fall
from joined
