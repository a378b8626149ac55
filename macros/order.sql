{#- The order of a run, best first. Every rank in the project comes from this. -#}
{% macro best_first() %}merit desc, tie_rank asc nulls last, candidate_id desc{% endmacro %}

{#- The order in which a depth admits candidates. -#}
{% macro first_listed() %}merit desc, listing asc, candidate_id desc{% endmacro %}

{#- A pool row's rank, among `pool_rows` that include all of its block. The block takes up the
    positions that its rows had; a pool without positions is one block. -#}
{% macro rank_in_block() -%}
coalesce(min(position) over (partition by pool_no, block), 1) - 1
+ row_number() over (partition by pool_no, block order by {{ best_first() }})
{%- endmacro %}
