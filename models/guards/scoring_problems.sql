-- One row per thing that keeps the ranking measures from being computed: in the setup, or a run or
-- topic of a run that cannot be ordered or scored.
{% set not_ascii = "regexp_extract(candidate_id, '[^ -~]', 0) != ''" %}

with example as (
    select min(topic_id) as topic_id from {{ ref('rankpack', 'topic_set') }}
),

-- The runs with no stated direction whose scores may rise with rank wherever they vary.
suspects as (
    select run_id from {{ ref('rankpack', 'run_topics') }}
    where scores_vary and run_id not in (
        select cards.run_id from {{ declared('run_cards') }} as cards where cards.score_direction is not null
    )
    group by run_id
    having bool_and(may_rise)
),

steps as (
    select
        runs.run_id,
        runs.score - lag(runs.score) over (partition by runs.run_id, runs.topic_id order by runs.rank, runs.score) as rise,
        runs.score > min(runs.score) over (partition by runs.run_id, runs.topic_id)
        and runs.rank > min(runs.rank) over (partition by runs.run_id, runs.topic_id) as rose
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join suspects on runs.run_id = suspects.run_id
),

accented as (
    select distinct topic_id, candidate_id from {{ ref('rankpack', 'stg_gains') }} where {{ not_ascii }}
),

respelt as (
    select runs.run_id, runs.topic_id, runs.candidate_id
    from {{ ref('rankpack', 'all_runs') }} as runs
    inner join accented
        on runs.topic_id = accented.topic_id and {{ composed('runs.candidate_id') }} = {{ composed('accented.candidate_id') }}
    group by runs.run_id, runs.topic_id, runs.candidate_id
    having not bool_or(runs.candidate_id = accented.candidate_id)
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
from steps
group by run_id
having min(rise) >= 0 and bool_or(rose)
union all
select
    'runs', 'run_id ' || run_id || ', topic_id ' || topic_id || ', candidate_id ' || candidate_id,
    'the judgments spell this id with other Unicode code points, so it would count as unjudged',
    'Save the ids of both in one normal form, such as NFC.'
from respelt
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
union all
{{ row_problems('runs') }}
{% for model in ['setup_problems', 'made_run_problems'] %}
    union all
    select input_table, row_key, cause, remedy from {{ ref('rankpack', model) }}
{% endfor %}
