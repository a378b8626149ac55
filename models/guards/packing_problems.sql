-- One row per arm or sweep that cannot be packed as it is declared.
with present as (
    select distinct 'clusters' as input_table, version from {{ ref('rankpack', 'stg_clusters') }}
    union all
    select distinct 'claims', version from {{ ref('rankpack', 'stg_claims') }}
    union all
    select distinct 'embeddings', version from {{ ref('rankpack', 'stg_embeddings') }}
),

standing_alone as (
    select distinct claims.version
    from {{ ref('rankpack', 'stg_claims') }} as claims
    inner join {{ ref('rankpack', 'stg_supports') }} as supports
        on claims.version = supports.version and claims.topic_id = supports.topic_id and claims.claim_id = supports.claim_id
    where
        claims.given_in = claims.version and supports.given_in = supports.version
        and claims.version in (select arms.select_version from {{ ref('rankpack', 'study_arms') }} as arms)
),

arms as (
    select
        arms.*, runs.has_scores,
        if(arms.max_similarity is null, rules.needs, 'embeddings') as needs,
        case
            {% for name in ['max_passages', 'min_score', 'max_similarity', 'mmr_lambda', 'score_scale', 'select_version'] %}
                when arms.{{ name }} is not null and coalesce(rules.settings, '') not like '%{{ name }}%' then '{{ name }}'
            {% endfor %}
        end as unread
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
),

logged as (
    select contexts.arm_id, count(topics.topic_id) > 0 as shares_a_topic
    from {{ declared('contexts') }} as contexts
    left join {{ ref('rankpack', 'topic_set') }} as topics on contexts.topic_id = topics.topic_id
    group by contexts.arm_id
),

faults as (
    select
        arms.arm_id, arms.rule, coalesce(arms.unread, arms.needs) as subject,
        case
            when arms.rule is null and arms.budget is not null then 'rule'
            when arms.rule != 'observed' and arms.budget is null then 'budget'
            when arms.unread is not null then if(arms.rule is null, 'unruled', 'unread')
            when arms.max_passages = 0 then 'count'
            when arms.mmr_lambda not between 0 and 1 then 'lambda'
            when arms.max_similarity not between -1 and 1 then 'similarity'
            when (arms.min_score is not null or arms.score_scale = 'raw') and not arms.has_scores then 'scores'
            when arms.select_version is not null and standing_alone.version is null then 'selection'
            when arms.needs is not null and coalesce(own.version, base.version) is null then 'needs'
            when arms.needs = 'embeddings' and not {{ literal(has_solvers()) }} then 'engine'
            when arms.rule = 'observed' and logged.arm_id is null then 'unlogged'
            when (arms.rule is distinct from 'observed') and logged.arm_id is not null then 'logged'
            when not logged.shares_a_topic then 'topics'
        end as fault
    from arms
    left join logged on arms.arm_id = logged.arm_id
    left join present as own on arms.needs = own.input_table and arms.version = own.version
    left join present as base on arms.needs = base.input_table and base.version = 'base'
    left join standing_alone on arms.select_version = standing_alone.version
    where arms.branch is null
),

sweeps as (
    select
        sweep,
        case
            when count(rule) not in (0, count(*))
                then {{ list_of("'some of its arms pack and some do not'", "'Give them all a rule, or none.'") }}
            when count(distinct coalesce(budget, -1)) > 1
                then {{ list_of("'its arms have different budgets'", "'Make one sweep for each budget.'") }}
            when count(distinct labels_version) > 1
                then {{ list_of("'its arms are scored on different labels'", "'Give them all one version of the labels.'") }}
            when min_by(reads_labels, arm_no)
                then {{ list_of("'its first arm, the baseline, reads the labels'", "'Put first an arm that could ship.'") }}
        end as faults
    from arms
    where sweep is not null
    group by sweep
)

select
    'arms' as input_table, 'arm_id ' || faults.arm_id as row_key,
    replace(replace(advice.cause, '[rule]', coalesce(faults.rule, '')), '[subject]', coalesce(faults.subject, '')) as cause,
    advice.remedy
from faults
inner join {{ rows_of(['fault', 'cause', 'remedy'], [
    ('rule', 'a budget with no rule', 'Give a rule, or leave both blank.'),
    ('budget', 'a rule with no budget', 'Give a budget, or leave both blank.'),
    ('unruled', '[subject] with no rule', 'Give a rule and a budget, or leave it blank.'),
    ('unread', 'the rule [rule] does not read [subject]', 'Leave it blank, or choose a rule that reads it.'),
    ('count', 'max_passages is 0', 'Give a number from 1 up, or none.'),
    ('lambda', 'mmr_lambda is outside 0 to 1', 'Give 1 for relevance alone, 0 for variety alone, or a number between.'),
    ('similarity', 'max_similarity is outside -1 to 1', 'Give a cosine, such as 0.9.'),
    ('scores', 'min_score and the score_scale raw need scores, and its run has only ranks',
     'Give the run scores, or leave that setting blank.'),
    ('selection', 'its select_version has no claims with supports of its own',
     'Give that version its own rows in claims and in supports: it reads none of the base ones.'),
    ('needs', 'the rule [rule] needs [subject], and the study has none',
     'Add that table (rankpack annotate derives clusters and embeddings), or choose another rule.'),
    ('engine', 'the rule [rule] reads embeddings, which only DuckDB can do', 'Build on DuckDB, or leave this arm out.'),
    ('unlogged', 'the rule is observed, but contexts has no rows for this arm', 'Log what was packed in contexts.'),
    ('logged', 'contexts has rows for this arm, but its rule is not observed', 'Set the rule to observed.'),
    ('topics', 'its rows in contexts share no topic with the judgments', 'Spell topic ids alike in both.'),
]) }} as advice on faults.fault = advice.fault
union all
select
    'arms', 'sweep ' || sweep, {{ item('faults', 1) }}, {{ item('faults', 2) }}
from sweeps
where faults is not null
union all
select 'topics', 'topic_id ' || coalesce(min(if(fold is null, topic_id, null)), min(topic_id)),
    if(count(fold) < count(*), 'it has no fold, and other topics have', 'every topic is in one fold, so none is held out'),
    'Put every topic in one of two or more folds, or leave fold blank for all.'
from {{ ref('rankpack', 'topic_set') }}
where exists (select 1 from sweeps)
having count(fold) > 0 and (count(fold) < count(*) or min(fold) = max(fold))
union all
select 'settings', null, 'ceiling_seconds is not between 0 and 1,000,000', 'Give the most seconds that the search may take.'
from {{ ref('rankpack', 'stg_settings') }}
where ceiling_seconds not between 0 and 1e6
union all
select
    'contexts', 'arm_id ' || arm_id || ', topic_id ' || topic_id || ', candidate_id ' || candidate_id,
    'a packed passage has no cost', 'Give it a cost in contexts or in costs.'
from {{ ref('rankpack', 'observed_passages') }}
where cost is null
union all
select
    'contexts', 'arm_id ' || arm_id || ', topic_id ' || topic_id || ', position ' || cast(position as string),
    'two passages share one position', 'Number the passages of a context in the order that they were packed.'
from {{ declared('contexts') }} as contexts
group by arm_id, topic_id, position
having count(distinct candidate_id) > 1
union all
select input_table, row_key, cause, remedy from {{ ref('rankpack', 'pool_problems') }}
