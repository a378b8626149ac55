-- One row per arm: as declared (or one per run), and a branch of each compared base arm under
-- every named version. Arms with equal ids share that stage's work.
{% set ranking = 'arms.run_id, arms.first_stage nulls first, arms.depth nulls last' %}

with given as {{ declared('arms') }},

declared as (
    select
        arms.*,
        runs.run_id not in (
            select repeats.run_id from {{ ref('rankpack', 'duplicate_candidates') }} as repeats
        ) as is_unique,
        coalesce(arms.arm_id, runs.run_id) as declared_id,
        runs.run_id as declared_run_id,
        coalesce(arms.version, 'base') as declared_version
    from (select distinct run_id from {{ ref('rankpack', 'run_topics') }}) as runs
    left join given as arms on runs.run_id = arms.run_id
    where arms.arm_id is not null or not exists (select 1 from given)
),

compared as (
    select distinct {{ explode(list_of('baseline.declared_id', 'treatment.declared_id')) }} as declared_id
    from {{ declared('comparisons') }} as comparisons
    inner join declared as baseline on comparisons.baseline = baseline.declared_id
    inner join declared as treatment on comparisons.treatment = treatment.declared_id
    where baseline.declared_version = 'base' and treatment.declared_version = 'base'
),

-- Labels that a rule chooses by, and an audit of a few topics, are no second opinion on every result.
unbranched as (
    select select_version as version from declared where select_version is not null
    union all
    select version from {{ declared('label_cards') }} as label_cards where role = 'audit'
),

arms as (
    select
        declared.declared_id, declared.declared_run_id as run_id, declared.depth, declared.rule, declared.budget,
        declared.max_passages, declared.min_score, declared.max_similarity, declared.mmr_lambda, declared.score_scale,
        declared.select_version, declared.first_stage, declared.sweep, declared.row_no, declared.is_unique, versions.*,
        nullif(versions.version, declared.declared_version) as branch
    from declared
    left join compared on declared.declared_id = compared.declared_id
    cross join {{ ref('rankpack', 'stg_versions') }} as versions
    where
        versions.version = declared.declared_version
        or (
            compared.declared_id is not null
            and versions.version not in (select unbranched.version from unbranched where unbranched.version != 'base')
        )
),

claimed as (
    select distinct version from {{ ref('rankpack', 'stg_claims') }}
)

select
    concat_ws('@', arms.declared_id, arms.branch) as arm_id,
    arms.declared_id, arms.branch, arms.run_id, arms.depth, arms.version, arms.rule, arms.budget,
    arms.is_unique as scored,
    arms.is_unique and arms.rule is not null as packs,
    arms.gains_version, arms.claims_version, arms.labels_version,
    arms.candidates_version, arms.costs_version, arms.clusters_version,
    dense_rank() over (order by arms.row_no, arms.declared_id) as arm_no,
    dense_rank() over (order by {{ ranking }}) as ranking_id,
    dense_rank() over (order by {{ ranking }}, arms.labels_version) as scoring_id,
    dense_rank() over (order by {{ ranking }}, arms.version) as reading_id,
    arms.max_passages, arms.min_score, arms.max_similarity, arms.mmr_lambda, arms.score_scale, arms.select_version,
    arms.first_stage,
    if(arms.branch is null, arms.sweep, null) as sweep,
    coalesce(rules.reads_labels, false) and claimed.version is not null
    and coalesce(arms.select_version in ('base', arms.version), true) as reads_labels
from arms
left join {{ ref('rankpack', 'rule_cards') }} as rules on arms.rule = rules.rule
left join claimed on arms.claims_version = claimed.version
