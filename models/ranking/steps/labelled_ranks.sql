-- One row per scoring (a ranking under a version of the labels), topic and labelled pool candidate.
with scorings as (
    select distinct scoring_id, ranking_id, labels_version from {{ ref('rankpack', 'study_arms') }} where scored
)

select
    scorings.scoring_id, pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank, pools.merit,
    labels.gain, labels.claim_nos
from {{ ref('rankpack', 'pools') }} as pools
inner join {{ ref('rankpack', 'labels') }} as labels
    on pools.topic_id = labels.topic_id and pools.candidate_id = labels.candidate_id
inner join scorings on pools.ranking_id = scorings.ranking_id and labels.labels_version = scorings.labels_version
