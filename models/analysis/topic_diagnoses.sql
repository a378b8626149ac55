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

topics as (
    select
        arms.arm_id, arms.branch, sized.*, runs.has_scores, disputed.disputes,
        unseen.candidates as unseen,
        crowded.candidates as crowded,
        unseen.topic_id is not null as has_offsets,
        clustered.version is not null as has_clusters,
        revisions.versions > 0 as has_versions
    from {{ ref('rankpack', 'ordering_diagnoses') }} as sized
    cross join revisions
    inner join {{ ref('rankpack', 'study_arms') }} as arms on sized.scoring_id = arms.scoring_id
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join clustered on arms.clusters_version = clustered.version
    left join {{ ref('rankpack', 'disputed_labels') }} as disputed
        on sized.scoring_id = disputed.scoring_id and sized.topic_id = disputed.topic_id
    left join {{ ref('rankpack', 'unseen_evidence') }} as unseen
        on arms.reading_id = unseen.reading_id and sized.topic_id = unseen.topic_id
    left join {{ ref('rankpack', 'crowded_candidates') }} as crowded
        on arms.reading_id = crowded.reading_id and sized.topic_id = crowded.topic_id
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
