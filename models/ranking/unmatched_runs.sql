-- One row per run with an arm whose pools hold no judged candidate at all.
{{ config(meta={'skip_without':
    'study_arms where scored and scoring_id not in (select scoring_id from labelled_ranks where gain is not null)'
}) }}

with suspects as (
    select distinct run_id, ranking_id, labels_version, scoring_id from {{ ref('rankpack', 'study_arms') }}
    where scored and branch is null and scoring_id not in (
        select labelled.scoring_id from {{ ref('rankpack', 'labelled_ranks') }} as labelled
        where labelled.gain is not null
    )
),

-- labelled_ranks may lack the labels of 0.
cleared as (
    select distinct suspects.scoring_id
    from {{ ref('rankpack', 'pools') }} as pools
    inner join suspects on pools.ranking_id = suspects.ranking_id
    inner join {{ ref('rankpack', 'labels') }} as labels
        on
            suspects.labels_version = labels.labels_version and pools.topic_id = labels.topic_id
            and pools.candidate_id = labels.candidate_id
    where labels.gain = 0
)

select distinct run_id from suspects
where scoring_id not in (select cleared.scoring_id from cleared)
