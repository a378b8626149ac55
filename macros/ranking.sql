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

{#- What a `row`'s gain is worth under its DCG measure, given its row of gain_maps. -#}
{% macro dcg_worth(row, mapped) -%}
if({{ row }}.gain < {{ row }}.rel, 0, {{ gain_worth(row ~ '.gain', row ~ '.dcg', mapped ~ '.worth') }})
{%- endmacro %}
