-- One row per arm, topic and class of diagnosis.
{# Each class: when it can be assessed, its size, what was found, and what to say otherwise. #}
{% set classes = {
    'candidate_miss': {'size': 'candidate_miss'},
    'ordering_error': {'size': 'ordering_error'},
    'tie_instability': {'size': 'tie_instability', 'needs': 'has_scores', 'lacks': 'the run has no scores'},
    'label_mismatch': {
        'found': 'disputes', 'none': 'no version changes a judgment in the top k',
        'needs': 'has_versions', 'lacks': 'gains has no named version',
    },
    'representation_loss': {
        'found': 'unseen', 'none': 'the scorer saw all the located evidence',
        'needs': 'has_offsets', 'lacks': 'no pool candidate has both scored_chars and evidence offsets',
    },
    'duplicate_crowding': {
        'found': "'near duplicates keep out ' || crowded", 'none': 'near duplicates keep nothing relevant out',
        'needs': 'has_clusters', 'lacks': 'the study has no clusters',
    },
    'unjudged_ambiguity': {'found': "'unjudged in the top k: ' || unjudged", 'none': 'the top k is all judged'},
} %}

with clustered as (
    select distinct version from {{ ref('rankpack', 'stg_clusters') }}
),

revisions as (
    select count(*) as versions from {{ ref('rankpack', 'stg_versions') }} where gains_version != 'base'
),

readings as (
    select distinct reading_id, ranking_id, scoring_id, labels_version, candidates_version, clusters_version
    from {{ ref('rankpack', 'study_arms') }}
    where scored
),

-- Three diagnoses are sized in units of the primary measure.
orderings as (
    select
        scoring_id, topic_id,
        {% for ordering in ['ranked', 'ideal', 'pool_by_gain', 'ties_best', 'ties_worst'] %}
            max(if(ordering = '{{ ordering }}', value, null)) as {{ ordering }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('rankpack', 'task_scores') }}
    where measure_no = 1 and comparison_no = 0 and scoring_id > 0
    group by scoring_id, topic_id
),

unjudged as (
    select scoring_id, topic_id, {{ some_of('candidate_id') }} as candidates
    from {{ ref('rankpack', 'top_ranks') }}
    where in_top and gain is null
    group by scoring_id, topic_id
),

sized as (
    select
        orderings.scoring_id, orderings.topic_id,
        {% for name, high, low, words in [
            ('candidate_miss', 'ideal', 'pool_by_gain',
             ['all judged candidates in order of gain score', 'the pool in order of gain']),
            ('ordering_error', 'pool_by_gain', 'ranked', ['the pool in order of gain scores', 'as ranked']),
            ('tie_instability', 'ties_best', 'ties_worst', ['ties in order of gain score', 'in the reverse']),
        ] %}
            {{ difference('orderings.' ~ high, 'orderings.' ~ low) }} as {{ name }},
            '{{ words[0] }} ' || {{ decimal_text('orderings.' ~ high) }}
            || '; {{ words[1] }}, ' || {{ decimal_text('orderings.' ~ low) }} as {{ name }}_evidence,
        {% endfor %}
        unjudged.candidates as unjudged
    from orderings
    left join unjudged on orderings.scoring_id = unjudged.scoring_id and orderings.topic_id = unjudged.topic_id
),

-- Another version changes or withdraws a top-k judgment.
disputed as (
    select
        top_k.scoring_id, top_k.topic_id,
        {{ some_of(
            "top_k.candidate_id || ' is ' || coalesce(" ~ number_text('other.gain') ~ ", 'withdrawn') || ' in ' || other.version"
        ) }} as disputes
    from {{ ref('rankpack', 'top_ranks') }} as top_k
    inner join {{ ref('rankpack', 'stg_gains') }} as other
        on top_k.topic_id = other.topic_id and top_k.candidate_id = other.candidate_id
    where top_k.in_top and top_k.gain is not null and top_k.gain is distinct from other.gain and other.version = other.given_in
    group by top_k.scoring_id, top_k.topic_id
),

-- The pool records both what the scorer saw and where the evidence ends.
located as (
    select readings.reading_id, pooled.topic_id, pooled.candidate_id, labels.evidence_end, candidates.scored_chars
    from readings
    inner join {{ ref('rankpack', 'labelled_ranks') }} as pooled on readings.scoring_id = pooled.scoring_id
    {% for name, (model, theirs) in {
        'labels': (ref('rankpack', 'labels'), 'labels_version'), 'candidates': (ref('rankpack', 'stg_candidates'), 'version')
    }.items() %}
        inner join {{ model }} as {{ name }}
            on
                readings.{{ name }}_version = {{ name }}.{{ theirs }} and pooled.topic_id = {{ name }}.topic_id
                and pooled.candidate_id = {{ name }}.candidate_id
    {% endfor %}
    where labels.evidence_end is not null and candidates.scored_chars is not null
),

offsets as (
    select distinct reading_id, topic_id from located
),

unseen as (
    select
        reading_id, topic_id,
        {{ some_of("candidate_id || ' has evidence to character ' || cast(evidence_end as string)"
                   ~ " || ' and was scored on ' || cast(scored_chars as string)") }} as candidates
    from located
    where evidence_end > scored_chars
    group by reading_id, topic_id
),

-- Keeping only each cluster's best-ranked member would lift a relevant candidate into the top k.
thinnings as (
    select distinct ranking_id, clusters_version from readings
    where clusters_version in (select clustered.version from clustered)
),

leaders as (
    select thinnings.ranking_id, thinnings.clusters_version, pools.topic_id, min(pools.rank) as rank
    from {{ ref('rankpack', 'pools') }} as pools
    inner join thinnings on pools.ranking_id = thinnings.ranking_id
    left join {{ ref('rankpack', 'stg_clusters') }} as clusters
        on
            thinnings.clusters_version = clusters.version and pools.topic_id = clusters.topic_id
            and pools.candidate_id = clusters.candidate_id
    group by
        thinnings.ranking_id, thinnings.clusters_version, pools.topic_id, clusters.origin_cluster,
        if(clusters.origin_cluster is null, pools.rank, 0)
),

thinned as (
    select *, row_number() over (partition by ranking_id, clusters_version, topic_id order by rank) as thinned_rank
    from leaders
),

crowded as (
    select readings.reading_id, thinned.topic_id, {{ some_of('labelled.candidate_id') }} as candidates
    from thinned
    cross join {{ ref('rankpack', 'primary_measure') }} as primary_measure
    inner join readings on thinned.ranking_id = readings.ranking_id and thinned.clusters_version = readings.clusters_version
    inner join {{ ref('rankpack', 'labelled_ranks') }} as labelled
        on readings.scoring_id = labelled.scoring_id and thinned.topic_id = labelled.topic_id and thinned.rank = labelled.rank
    where
        thinned.rank > primary_measure.k and thinned.thinned_rank <= primary_measure.k
        and {{ is_relevant('labelled.gain', 'primary_measure.rel') }}
    group by readings.reading_id, thinned.topic_id
),

topics as (
    select
        arms.arm_id, arms.branch, sized.*, runs.has_scores, disputed.disputes,
        unseen.candidates as unseen,
        crowded.candidates as crowded,
        offsets.topic_id is not null as has_offsets,
        clustered.version is not null as has_clusters,
        revisions.versions > 0 as has_versions
    from sized
    cross join revisions
    inner join {{ ref('rankpack', 'study_arms') }} as arms on sized.scoring_id = arms.scoring_id
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join clustered on arms.clusters_version = clustered.version
    left join disputed on sized.scoring_id = disputed.scoring_id and sized.topic_id = disputed.topic_id
    left join offsets on arms.reading_id = offsets.reading_id and sized.topic_id = offsets.topic_id
    left join unseen on arms.reading_id = unseen.reading_id and sized.topic_id = unseen.topic_id
    left join crowded on arms.reading_id = crowded.reading_id and sized.topic_id = crowded.topic_id
)

{% for name, class in classes.items() %}
    {% set needs = class.get('needs', 'true') %}
    {% set shows = class.size ~ ' > 0' if class.size else class.found ~ ' is not null' %}
    {% set says = class.size ~ '_evidence' if class.size else 'coalesce(' ~ class.found ~ ', ' ~ literal(class['none']) ~ ')' %}
    {{ 'union all' if not loop.first }}
    select
        arm_id, topic_id, '{{ name }}' as diagnosis,
        if({{ needs }}, if({{ shows }}, 'yes', 'no'), 'not_assessable') as status,
        cast(if({{ needs }}, {{ class.get('size', 'null') }}, null) as double) as size,
        if({{ needs }}, {{ says }}, {{ literal(class.get('lacks')) }}) as evidence,
        branch
    from topics
{% endfor %}
