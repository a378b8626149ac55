{#- The order of a run, best first. Every rank in the project comes from this. -#}
{% macro best_first() %}merit desc, tie_rank asc nulls last, candidate_id desc{% endmacro %}

{#- The columns that `best_first` reads, of a run's `row` in a `pool` of pool_sizes. -#}
{% macro sort_keys(row, pool) -%}
{{ row }}.candidate_id, {{ merit(row, pool) }} as merit, if({{ pool }}.ties_by_rank, {{ row }}.rank, null) as tie_rank
{%- endmacro %}

{#- A row's rank where its pool is listed best first, among rows that include all it ties with:
    they share out the positions that they had. -#}
{% macro rank_in_tie() -%}
min(position) over (partition by pool_no, merit) - 1
+ row_number() over (partition by pool_no, merit order by {{ best_first() }})
{%- endmacro %}

{#- A subquery with one row per row of `pairs`, topic and candidate in the top k of either of its
    scorings: the baseline's top, then what the treatment's adds to it. -#}
{% macro either_top(pairs) -%}
(
    {%- for own, other in [('baseline', 'treatment'), ('treatment', 'baseline')] %}
    select
        pairs.*, {{ own }}.topic_id, {{ own }}.candidate_id, {{ own }}.gain,
        baseline.rank as baseline_rank, treatment.rank as treatment_rank
    from {{ pairs }} as pairs
    inner join {{ ref('rankpack', 'top_ranks') }} as {{ own }} on pairs.{{ own }}_scoring_id = {{ own }}.scoring_id
    left join {{ ref('rankpack', 'top_ranks') }} as {{ other }}
        on
            pairs.{{ other }}_scoring_id = {{ other }}.scoring_id and {{ own }}.topic_id = {{ other }}.topic_id
            and {{ own }}.candidate_id = {{ other }}.candidate_id
    where {{ own }}.in_top {{ 'union all' if loop.first else 'and not coalesce(baseline.in_top, false)' }}
    {%- endfor %}
)
{%- endmacro %}
