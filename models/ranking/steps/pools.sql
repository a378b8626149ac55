-- One row per ranking, topic and pool candidate. This model alone settles order.
with pooled as (
    select
        bounds.band_no, runs.candidate_id,
        {{ merit('runs', 'bounds') }} as merit,
        if(bounds.ties_by_rank, runs.rank, null) as tie_rank
    from {{ ref('rankpack', 'stg_runs') }} as runs
    inner join {{ ref('rankpack', 'pool_bounds') }} as bounds
        on runs.run_id = bounds.run_id and runs.topic_id = bounds.topic_id
    where
        bounds.lone_id is null
        and {{ merit('runs', 'bounds') }} between bounds.lowest_merit and bounds.highest_merit
        -- Of the candidates tied at the depth cut, keep those that the system listed first.
        and case
            when bounds.cut_merit is null or {{ merit('runs', 'bounds') }} > bounds.cut_merit then true
            when {{ listing('runs', 'bounds') }} = bounds.cut_listing then runs.candidate_id >= bounds.cut_candidate_id
            else {{ listing('runs', 'bounds') }} < bounds.cut_listing
        end
),

-- This sort is the longest step of a large study, so its rows are kept narrow.
placed as (
    select
        band_no, candidate_id, merit,
        row_number() over (partition by band_no order by merit desc, tie_rank asc nulls last, candidate_id desc) as place
    from pooled
    union all
    select band_no, lone_id, highest_merit, 1 from {{ ref('rankpack', 'pool_bounds') }}
    where lone_id is not null and lowest_merit <= highest_merit
)

select bounds.ranking_id, bounds.topic_id, placed.candidate_id, placed.merit, bounds.skipped + placed.place as rank
from placed
inner join {{ ref('rankpack', 'pool_bounds') }} as bounds on placed.band_no = bounds.band_no
