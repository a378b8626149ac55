-- One row per arm or sweep that cannot be packed as it is declared, or whose pools lack what its rule reads.
{{ config(meta={'skip_without': '(select 1 from inputs.arms union all select 1 from inputs.contexts)'}) }}
{% set candidate = "'topic_id ' || topic_id || ', candidate_id ' || candidate_id" %}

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
        objective.better > 0 and objective.summary != 'geometric' as can_sweep,
        least(if(objective.judged_only, null, objective.cutoff), arms.depth, 1e18) > runs.listed_top as reads_unlisted,
        if(arms.max_similarity is null, rules.needs, 'embeddings') as needs,
        case
            {% for name in ['max_passages', 'min_score', 'max_similarity', 'mmr_lambda', 'score_scale', 'select_version'] %}
                when arms.{{ name }} is not null and coalesce(rules.settings, '') not like '%{{ name }}%' then '{{ name }}'
            {% endfor %}
        end as unread
    from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'study_runs') }} as runs on arms.run_id = runs.run_id
    left join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
    left join {{ ref('rankpack', 'study_measures') }} as objective on objective.measure_no = 1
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
            when count(rule) = 0 and not bool_and(can_sweep)
                then {{ list_of(
                    "'it takes the highest plain mean, which does not suit the primary measure'",
                    "'Put first a measure such as nDCG or AP.'",
                ) }}
            when count(rule) = 0 and bool_or(reads_unlisted)
                then {{ list_of(
                    "'a run lists fewer candidates than the primary measure reads'", "'Put first a measure within its listed_top.'"
                ) }}
        end as faults
    from arms
    where sweep is not null
    group by sweep
),

offers as (
    select
        arms.offer_id,
        min(arms.arm_id) as arm_id,
        bool_or(arms.rule != 'observed' and arms.branch is null) as needs_costs,
        min(if(rules.settings like '%score_scale%', arms.arm_id, null)) as weighs_scores,
        min(if(arms.by_vectors, arms.arm_id, null)) as reads_vectors
    from {{ ref('rankpack', 'packing_arms') }} as arms
    inner join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
    group by arms.offer_id
),

passages as (
    select
        offer_id,
        min(unit) as one_unit,
        max(unit) as other_unit,
        count(*) - count(cost) as unpriced,
        min(if(cost is null, {{ candidate }}, null)) as first_unpriced,
        min(if(abs(merit) > 1e100, {{ candidate }}, null)) as first_boundless
    from {{ ref('rankpack', 'pool_passages') }}
    group by offer_id
),

vectors as (
    select
        offer_id,
        max(rank) as longest_pool,
        count(*) - count(dimensions) as lacking,
        min(if(dimensions is null, {{ candidate }}, null)) as first_lacking,
        min({{ record(dimensions='dimensions', candidate_id='candidate_id') }}) filter (where dimensions is not null) as shortest,
        max({{ record(dimensions='dimensions', candidate_id='candidate_id') }}) filter (where dimensions is not null) as longest
    from {{ ref('rankpack', 'pool_vectors') }}
    group by offer_id
),

pools as (
    select
        offers.*, passages.one_unit, passages.other_unit, passages.unpriced, passages.first_unpriced, passages.first_boundless,
        vectors.longest_pool, vectors.lacking, vectors.first_lacking, vectors.shortest, vectors.longest
    from offers
    inner join passages on offers.offer_id = passages.offer_id
    left join vectors on offers.offer_id = vectors.offer_id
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
select
    'costs', first_unpriced,
    'no cost, in the pool of arm ' || arm_id || ' (' || {{ counted('unpriced', 'such candidate') }} || ')',
    'Give every pool candidate a cost; rankpack annotate derives them from text.'
from pools
where unpriced > 0 and needs_costs
union all
select
    'costs', 'arm_id ' || arm_id, 'two cost units in one arm: ' || one_unit || ' and ' || other_unit,
    'Count all of a version in one unit.'
from pools
where one_unit != other_unit
union all
select
    'runs', first_boundless, 'its score is infinite or beyond 1e100, and arm ' || weighs_scores || ' weighs scores',
    'Give it a finite score, or choose a rule that reads only the order.'
from pools
where first_boundless is not null and weighs_scores is not null
union all
select
    'embeddings', first_lacking,
    'no embedding, in the pool of arm ' || reads_vectors || ' (' || {{ counted('lacking', 'such candidate') }} || ')',
    'Give every pool candidate an embedding; rankpack annotate derives them from text.'
from pools
where lacking > 0
union all
select distinct
    'embeddings', 'candidate_id ' || (shortest).candidate_id,
    'its embedding has ' || {{ counted('(shortest).dimensions', 'number') }} || ', and that of ' || (longest).candidate_id
    || ' has ' || cast((longest).dimensions as string),
    'Embed every passage with one model.'
from pools
where (shortest).dimensions < (longest).dimensions
union all
select
    'arms', 'arm_id ' || reads_vectors,
    'a pool has ' || cast(longest_pool as string) || ' candidates, and a rule that reads embeddings takes at most 4000',
    'Give the arm a depth.'
from pools
where longest_pool > 4000
