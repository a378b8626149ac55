-- One row per run, or topic of a run, that cannot be ordered or scored.
with example as (
    select min(topic_id) as topic_id from {{ ref('rankpack', 'topic_set') }}
)

select
    'runs' as input_table, 'run_id ' || topics.run_id || ', topic_id ' || topics.topic_id as row_key,
    if(runs.has_scores, 'score is blank in some rows', 'some rows have neither a score nor a rank') as cause,
    'Give every row of the run a score, or every row a rank and none a score.' as remedy
from {{ ref('rankpack', 'run_topics') }} as topics
inner join {{ ref('rankpack', 'study_runs') }} as runs on topics.run_id = runs.run_id
where topics.listed > if(runs.has_scores, topics.scored, topics.ranked)
union all
select
    'runs', 'run_id ' || run_id, 'scores rise with rank in every topic, so the best candidate is ambiguous',
    'Set score_direction on its run card (or --score-direction): asc if lower scores are better, else desc.'
from {{ ref('rankpack', 'rising_runs') }}
union all
select
    'runs', 'run_id ' || run_id || ', topic_id ' || topic_id || ', candidate_id ' || candidate_id,
    'the judgments spell this id with other Unicode code points, so it would count as unjudged',
    'Save the ids of both in one normal form, such as NFC.'
from {{ ref('rankpack', 'respelt_ids') }}
union all
select
    'runs', 'run_id ' || counts.run_id,
    'it shares no topic with the judgments: it has topic ' || counts.first_topic_id || ', they have ' || example.topic_id,
    'Spell topic ids alike in both. They are text, so 007 is not 7.'
from {{ ref('rankpack', 'topic_counts') }} as counts
cross join example
where counts.missing_from_run = counts.topics and counts.topics > 0
union all
select 'runs', null, 'there are no rows', 'Give at least one run.'
where not exists (select 1 from {{ ref('rankpack', 'run_topics') }})
