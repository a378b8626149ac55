-- One row per comparison: as declared, and again under each named version if both arms read base.
-- Comparisons with one pair_id compare the same pools, and with one records_id the same records.
{{ config(meta={'skip_without': 'stg_comparisons'}) }}

with pairs as (
    select
        declared.comparison_id as declared_id, declared.design, declared.row_no, baseline.branch,
        baseline.arm_id as baseline, treatment.arm_id as treatment,
        baseline.rule is not null or treatment.rule is not null as packs,
        (baseline.budget is distinct from treatment.budget) as budgets_differ,
        -- Two observed arms that differ in nothing else were made by two packers.
        (baseline.rule is distinct from treatment.rule) or coalesce(
            baseline.rule = 'observed' and baseline.arm_id != treatment.arm_id
            and baseline.ranking_id = treatment.ranking_id and baseline.budget is not distinct from treatment.budget,
            false
        ) as rules_differ,
        if(baseline.run_id = treatment.run_id, null, runs.listed_top) as listed_top,
        {% for side in ['baseline', 'treatment'] %}
            {% for column in ['run_id', 'ranking_id', 'reading_id', 'rule', 'budget', 'gains_version',
                              'claims_version', 'candidates_version', 'costs_version', 'clusters_version'] %}
                {{ side }}.{{ column }} as {{ side }}_{{ column }},
            {% endfor %}
            if({{ side }}.rule = 'observed', {{ side }}.arm_id, null) as {{ side }}_log,
        {% endfor %}
        dense_rank() over (order by baseline.ranking_id, treatment.ranking_id) as pair_id
    from {{ ref('rankpack', 'stg_comparisons') }} as declared
    inner join {{ ref('rankpack', 'study_arms') }} as baseline on declared.baseline = baseline.declared_id
    inner join {{ ref('rankpack', 'study_arms') }} as treatment
        on declared.treatment = treatment.declared_id and baseline.branch is not distinct from treatment.branch
    inner join {{ ref('rankpack', 'study_runs') }} as runs on treatment.run_id = runs.run_id
)

select
    concat_ws('@', declared_id, branch) as comparison_id,
    declared_id, branch, baseline, treatment,
    coalesce(design, case when rules_differ then 'packing' when budgets_differ then 'budget' else 'reranking' end) as design,
    packs, rules_differ, budgets_differ, listed_top, pair_id,
    {% for side in ['baseline', 'treatment'] %}
        {% for column in ['run_id', 'ranking_id', 'rule', 'budget', 'log', 'gains_version', 'claims_version',
                          'candidates_version', 'costs_version', 'clusters_version'] %}
            {{ side }}_{{ column }},
        {% endfor %}
    {% endfor %}
    dense_rank() over (
        order by baseline_reading_id, treatment_reading_id, baseline_log, treatment_log, branch is null, packs
    ) as records_id,
    dense_rank() over (order by row_no, declared_id) as comparison_no
from pairs
