-- One row per version of the labels, topic, number of open labels `granted` the top gain (0, or as a
-- range needs), and gain: how many candidates have it. A gain may have two rows.
with given as (
    select labels_version, topic_id, gain, count(*) as candidates from {{ ref('rankpack', 'labels') }}
    group by labels_version, topic_id, gain
),

versions as (
    select distinct labels_version from {{ ref('rankpack', 'stg_versions') }}
),

grants as (
    select distinct topic_id, granted from {{ granted_labels() }} as cases
)

select labels_version, topic_id, 0 as granted, gain, candidates from given
union all
select given.labels_version, given.topic_id, grants.granted, given.gain, given.candidates
from given
inner join grants on given.topic_id = grants.topic_id
union all
select versions.labels_version, grants.topic_id, grants.granted, {{ top_gain() }}, grants.granted
from grants
cross join versions
