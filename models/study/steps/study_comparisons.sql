-- One row per comparison: as declared, and again under each named version if both arms read base.
-- Those with one pair_id compare the same pools. A check of records is run for the comparison `<check>_by`.
-- Each arm of a sweep has a row against its baseline; the proof keeps only that of the chosen one.
{{ config(meta={'skip_without':
    '(select 1 from inputs.comparisons union all select 1 from study_arms where sweep is not null)'
}) }}
{% set settings = ['max_passages', 'min_score', 'max_similarity', 'mmr_lambda', 'score_scale', 'select_version'] %}

with arms as (
    select
        *,
        -- A rule and its settings are one factor.
        rule || coalesce(' (' || nullif(concat_ws(
            ', ',
            {% for name in settings %}
                '{{ name }} ' || {{ {
                    'mmr_lambda': number_text('nullif(mmr_lambda, 5e-1)'), 'score_scale': "nullif(score_scale, 'minmax')",
                    'select_version': name,
                }.get(name, number_text(name)) }}{{ ',' if not loop.last }}
            {% endfor %}
        ), '') || ')', '') as packer,
        min(arm_no) over (partition by sweep) as first_in_sweep
    from {{ ref('rankpack', 'study_arms') }}
),

declared as (
    select comparison_id, baseline, treatment, design, family, row_no, cast(null as string) as sweep
    from {{ declared('comparisons') }} as comparisons
    union all
    select
        'sweep:' || baseline.sweep, baseline.arm_id, treatment.arm_id,
        if(baseline.ranking_id = treatment.ranking_id and baseline.version = treatment.version, null, 'system'),
        null, 1000000000 + baseline.arm_no, baseline.sweep
    from arms as baseline
    inner join arms as treatment on baseline.sweep = treatment.sweep and baseline.arm_no < treatment.arm_no
    where baseline.arm_no = baseline.first_in_sweep
),

recorded as (
    select count(*) > 0 as runs_record from {{ ref('rankpack', 'stg_runs') }} where content_hash is not null or gain is not null
),

pairs as (
    select
        if(
            declared.sweep is null,
            concat_ws('@', declared.comparison_id, baseline.branch), declared.comparison_id || ':' || treatment.arm_id
        ) as comparison_id,
        recorded.runs_record,
        declared.comparison_id as declared_id, declared.design, declared.row_no, declared.family, declared.sweep,
        baseline.branch,
        baseline.arm_id as baseline, treatment.arm_id as treatment,
        baseline.rule is not null or treatment.rule is not null as packs,
        (baseline.budget is distinct from treatment.budget) as budgets_differ,
        -- Two observed arms that differ in nothing else were made by two packers.
        (baseline.packer is distinct from treatment.packer) or coalesce(
            baseline.rule = 'observed' and baseline.arm_id != treatment.arm_id
            and baseline.ranking_id = treatment.ranking_id and baseline.budget is not distinct from treatment.budget,
            false
        ) as rules_differ,
        case when treatment.reads_labels then treatment.declared_id when baseline.reads_labels then baseline.declared_id end
            as label_reader,
        if(baseline.run_id = treatment.run_id, null, runs.listed_top) as listed_top,
        {% for side in ['baseline', 'treatment'] %}
            {% for column in ['run_id', 'ranking_id', 'scoring_id', 'rule', 'packer', 'budget', 'gains_version',
                              'claims_version', 'candidates_version', 'costs_version', 'clusters_version'] %}
                {{ side }}.{{ column }} as {{ side }}_{{ column }},
            {% endfor %}
            if({{ side }}.rule = 'observed', {{ side }}.arm_id, null) as {{ side }}_log,
        {% endfor %}
        dense_rank() over (order by baseline.ranking_id, treatment.ranking_id) as pair_id
    from declared
    cross join recorded
    inner join arms as baseline on declared.baseline = baseline.declared_id
    inner join arms as treatment
        on declared.treatment = treatment.declared_id and baseline.branch is not distinct from treatment.branch
    inner join {{ ref('rankpack', 'study_runs') }} as runs on treatment.run_id = runs.run_id
    where declared.sweep is null or baseline.branch is null
)

select
    comparison_id, declared_id, branch, baseline, treatment, runs_record,
    coalesce(design, case when rules_differ then 'packing' when budgets_differ then 'budget' else 'reranking' end) as design,
    packs, rules_differ, budgets_differ, listed_top, pair_id, family, sweep, label_reader,
    count(*) over (partition by family, branch, sweep) as family_size,
    {% for side in ['baseline', 'treatment'] %}
        {% for column in ['run_id', 'ranking_id', 'scoring_id', 'rule', 'packer', 'budget', 'log', 'gains_version',
                          'claims_version', 'candidates_version', 'costs_version', 'clusters_version'] %}
            {{ side }}_{{ column }},
        {% endfor %}
    {% endfor %}
    {% for name, (_, reads) in record_checks().items() %}
        min(comparison_id) over (partition by {{ reads }}) as {{ name }}_by,
    {% endfor %}
    dense_rank() over (order by row_no, declared_id) as comparison_no
from pairs
