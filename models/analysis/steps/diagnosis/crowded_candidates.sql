-- One row per reading and topic where keeping only each cluster's best-ranked member would lift a
-- relevant candidate into the top k.
{{ config(meta={'skip_without': 'stg_clusters'}) }}

with readings as (
    select distinct reading_id, ranking_id, scoring_id, clusters_version from {{ ref('rankpack', 'study_arms') }} where scored
),

thinnings as (
    select distinct ranking_id, clusters_version from readings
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
)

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
