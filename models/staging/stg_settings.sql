-- Exactly one row: the study's settings, or their defaults.
select
    max(rel) as rel,
    coalesce(max(judged_only), false) as judged_only,
    coalesce(max(average_over), 'judged') as average_over,
    coalesce(max(depth_cut), 'listed') as depth_cut,
    coalesce(max(scope), 'study') as scope,
    lower(coalesce(max(tests), 't')) as tests,
    try_cast(coalesce(max(resamples), 10000) as bigint) as resamples,
    try_cast(coalesce(max(seed), 0) as bigint) as seed,
    coalesce(max(correction), 'holm') as correction,
    coalesce(max(judged_unit), 'candidate') as judged_unit,
    coalesce(max(exclude_own_id), false) as exclude_own_id,
    coalesce(max(ceiling_seconds), 30) as ceiling_seconds
from {{ input('settings') }} as given
