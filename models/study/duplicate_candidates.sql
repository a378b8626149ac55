-- One row per candidate that a run lists more than once in a scored topic.
{{ config(meta={'skip_without': 'repeated_hashes'}) }}

select run_id, topic_id, candidate_id, count(*) as times
from {{ ref('rankpack', 'stg_runs') }}
where
    topic_id in (select topic_set.topic_id from {{ ref('rankpack', 'topic_set') }} as topic_set)
    {% if has_solvers() %}
        and hash(run_id, pair) in (
            select suspects.hashed from {{ ref('rankpack', 'repeated_hashes') }} as suspects
        )
    {% endif %}
group by run_id, topic_id, candidate_id
having count(*) > 1
