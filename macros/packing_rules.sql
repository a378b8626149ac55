{#- The packing rules. To add one, write models/packing/steps/rules/rule_<name>.sql and give it a row here.

    reason:        what the ledger says of a passage that the rule refused on its merits; adds_nothing if blank.
    needs:         an input table that the study must have.
    reads:         the columns of arms that it reads, beside max_passages and min_score.
    in_rank_order: a better rank is a claim on the budget, so an ordering can be blamed for a loss.
    reads_labels:  it chooses by the claims, which a packer in production does not have.
    no_file:       its contexts come from solvers/vector_rules.py, or from a log.
-#}
{% macro packing_rules() %}
{% set rules %}
greedy:
  reading: Walk in rank order; take what fits; go on past what does not.
  in_rank_order: true
prefix:
  reading: Walk in rank order, and stop at the first passage that does not fit.
  reason: after_stop
  in_rank_order: true
distinct:
  reading: As greedy, but skip a passage that is too similar to one taken, or else shares its cluster.
  reason: redundant
  needs: clusters
  reads: [max_similarity]
  in_rank_order: true
density:
  reading: Take the fitting passage with the most relevance per unit of cost, until none fits.
  reads: [score_scale]
mmr:
  reading: Take the fitting passage that best weighs relevance against similarity to those taken, until none fits.
  needs: embeddings
  reads: [mmr_lambda, score_scale]
  no_file: true
facility:
  reading: Take the fitting passage that brings the context closest to the whole pool per unit of cost, until none does.
  reason: adds_nothing
  needs: embeddings
  no_file: true
redundancy:
  reading: As greedy, but skip a passage that shares a cluster with one taken and adds no claim.
  reason: redundant
  needs: clusters
  reads: [select_version]
  in_rank_order: true
  reads_labels: true
coverage:
  reading: Take the fitting passage with the most uncovered claim weight per unit of cost, until none adds any.
  reason: no_new_claim
  needs: claims
  reads: [select_version]
  reads_labels: true
observed:
  reading: What your own packer did, as logged in contexts.
  reason: not_in_context
  no_file: true
{% endset %}
{{ return(fromyaml(rules)) }}
{% endmacro %}


{#- A subquery with one row per pack and topic with a pool, from every rule: the ranks `picks`, in the
    order taken, and `refusals`, which has an x at the rank of each passage refused on its merits. -#}
{% macro packs() -%}
(
    {%- for name, rule in packing_rules().items() if not rule.no_file %}
    {{ 'union all' if not loop.first }}
    select pack_id, topic_id, picks, refusals from {{ ref('rankpack', 'rule_' ~ name) }}
    {%- endfor %}
    {%- if has_solvers() %}
    union all
    select pack_id, topic_id, picks, refusals from {{ ref('rankpack', 'vector_rules') }}
    {%- endif %}
)
{%- endmacro %}


{#- Why a row of packed_contexts lacks the pool's passage at this rank. -#}
{% macro left_out_for(context, rank) -%}
case
    when {{ rank }} > {{ context }}.last_offered then 'below_score'
    when {{ rank }} > {{ context }}.last_counted then 'over_count'
    when {{ context }}.rule = 'observed' or substr({{ context }}.refusals, {{ rank }}, 1) = 'x' then {{ context }}.refused_as
    else 'over_budget'
end
{%- endmacro %}


{#- A row of study_arms in words, its budget aside, as in "dense, mmr, mmr_lambda 0.3". -#}
{% macro setting_of(arm) -%}
concat_ws(
    ', ', {{ arm }}.run_id, {{ arm }}.rule,
    {%- for name in ['depth', 'max_passages', 'min_score', 'max_similarity', 'mmr_lambda'] %}
    '{{ name }} ' || {{ number_text(arm ~ '.' ~ name) }},
    {%- endfor %}
    {%- for name in ['score_scale', 'select_version', 'first_stage'] %}
    '{{ name }} ' || {{ arm }}.{{ name }},
    {%- endfor %}
    'version ' || nullif({{ arm }}.version, 'base')
)
{%- endmacro %}
