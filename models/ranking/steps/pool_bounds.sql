-- One row per ranking, topic and band of merit to put in order. A study orders each whole pool.
select
    {{ row_order() }} as band_no,
    sizes.ranking_id, sizes.run_id, sizes.topic_id, sizes.score_sign, sizes.ties_by_rank, sizes.cuts_by_rank,
    greatest(bands.lowest_merit, cuts.merit, cast('-inf' as double)) as lowest_merit,
    coalesce(bands.highest_merit, cast('inf' as double)) as highest_merit,
    coalesce(bands.skipped, 0) as skipped,
    bands.lone_id,
    cuts.merit as cut_merit,
    cuts.listing as cut_listing,
    cuts.candidate_id as cut_candidate_id
from {{ ref('rankpack', 'pool_sizes') }} as sizes
cross join {{ ref('rankpack', 'stg_settings') }} as settings
left join {{ ref('rankpack', 'labelled_bands') }} as bands
    on sizes.ranking_id = bands.ranking_id and sizes.topic_id = bands.topic_id
left join {{ ref('rankpack', 'depth_cuts') }} as cuts
    on sizes.ranking_id = cuts.ranking_id and sizes.topic_id = cuts.topic_id
where settings.scope = 'study' or bands.topic_id is not null
