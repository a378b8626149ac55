{#- The two ways to fill a context. A rule's file is one call of `walk` or `pick` around one SQL
    expression. Both keep to the arm's budget, max_passages and min_score. The expression can read:

    passage.rank, passage.cost
    passage.score   higher is better
    relevance       the score, as the arm's score_scale has it
    new_origin      whether no passage taken shares its cluster
    new_claim       whether it supports a claim that no passage taken does
    new_weight      the weight of those claims (in `pick` only)
    budget, mmr_lambda and the arm's other settings
-#}


{#- Go through the pool once, and take each passage that fits and for which the expression is true.
    The order is by rank, or by `best_first`, which cannot read what was taken. With `stops`, the
    first passage that is left out ends the walk.

    A fold copies its state at every step, so a long context is not carried through one. The head of
    the pool is as far as all fits and nothing new is refused: there "new to the pack" is "first in
    the pool", and counting is enough. Only what fits the room that is then left is walked in full.
-#}
{% macro walk(best_first=none, stops=false) %}
{% set rule = caller() | trim %}
{% set firsts = {'new_origin': '(passage.origin = passage.rank)', 'new_claim': 'passage.brings_claim'} %}
{% set takes_in_head = spelt_out(rule, firsts) %}
{% set takes = spelt_out(rule, {'new_origin': '(passage.origin > head.length and ' ~ pack_terms().new_origin ~ ')'}) %}
{% set is_new = ['false'] %}
{% for term, first in firsts.items() if term in rule %}{% do is_new.append(first) %}{% endfor %}
{% if best_first and (stops or rule != 'true') %}
    {{ exceptions.raise_compiler_error('A walk by best_first takes all that fits: use pick.') }}
{% endif %}

with offered as ({{ offered(best_first) }}),

heads as (
    select
        *,
        {% call fold(
            each('passages', 'passage', record(cost='passage.cost', takes=takes_in_head, is_new=is_new | join(' or '))),
            record(length=0, taken=0, used='cast(0 as bigint)', goes_on='true'), 'so_far', 'next'
        ) %}
            if(
                so_far.goes_on and so_far.used + next.cost <= budget and so_far.taken < most
                and (next.takes or {{ 'false' if stops else 'not next.is_new' }}),
                {{ record(length='so_far.length + 1', taken='so_far.taken + if(next.takes, 1, 0)',
                          used='so_far.used + if(next.takes, next.cost, 0)', goes_on='true') }},
                {{ record(length='so_far.length', taken='so_far.taken', used='so_far.used', goes_on='false') }}
            )
        {% endcall %} as head
    from offered
),

parted as (
    select
        *,
        {{ keep(part('passages', 1, 'head.length'), 'passage', takes_in_head) }} as taken,
        {{ keep(
            part('passages', 'head.length + 1', 0 if stops else 'if(head.taken < most, ' ~ size('passages') ~ ', 0)'),
            'passage', 'head.used + passage.cost <= budget'
        ) }} as tail
    from heads
),

walked as (
    select
        *,
        {% set covered = 'array_distinct(flatten(' ~ each('taken', 'passage', 'passage.claim_nos') ~ '))' %}
        {% call fold('tail', new_pack(rule, 'head.used', covered), 'pack', 'passage') %}
            case
                when pack.used + passage.cost > budget or head.taken + {{ size('pack.picks') }} >= most then pack
                when {{ takes }} then {{ next_pack(rule, takes='passage') }}
                else {{ next_pack(rule, refuses='passage') }}
            end
        {% endcall %} as rest
    from parted
)

select
    pack_id, topic_id,
    concat({{ each('taken', 'passage', 'passage.rank') }}, rest.picks) as picks,
    {% if stops %}
        repeat('.', head.length + 1) || repeat('x', {{ size('passages') }} - head.length - 1)
    {% elif rule == 'true' %}
        cast(null as string)
    {% else %}
        {{ marks('if(passage.rank <= head.length, not ' ~ takes_in_head ~ ', array_contains(rest.refused, passage.rank))') }}
    {% endif %} as refusals
from walked
{% endmacro %}


{#- Again and again take the fitting passage for which the expression is highest, with ties to the
    better rank, while that is `above` the floor. Passages that are not `among` these are refused. -#}
{% macro pick(above='-1e308', among='true') %}
{% set rule = caller() | trim %}
{% set open = keep('choices', 'passage', 'pack.used + passage.cost <= budget and not array_contains(pack.picks, passage.rank)') %}
{% set bids = each(open, 'passage', record(worth='coalesce(' ~ spelt_out(rule) ~ ', -1e308)', order_no='-passage.rank')) %}
{% set best = each(list_of(largest(bids)), 'bid', 'if(bid.worth > ' ~ above ~ ', '
    ~ next_pack(rule, takes='(' ~ item('passages', '-bid.order_no') ~ ')') ~ ', pack)') %}

with offered as ({{ offered() }}),

narrowed as (
    select *, {{ keep('passages', 'passage', among) }} as choices from offered
),

picked as (
    select
        *,
        {% call fold(series('greatest(least(' ~ size('choices') ~ ', most), 1)'), new_pack(rule), 'pack', 'step') %}
            -- A step that took nothing ends the search.
            if({{ size('pack.picks') }} < step - 1, pack, {{ item(best, 1) }})
        {% endcall %} as pack
    from narrowed
)

select
    pack_id, topic_id, pack.picks,
    {{ marks('not if(' ~ among ~ ', coalesce(' ~ spelt_out(rule) ~ ' > ' ~ above ~ ', false), false)') }} as refusals
from picked
{% endmacro %}


{#- One row per pack of the calling model's rule and topic: its settings and the passages on offer. -#}
{% macro offered(best_first=none) %}
{% set mine = "rule = '" ~ model.name.removeprefix('rule_') ~ "' and not by_vectors" %}
{{ config(meta={'skip_without': 'packing_arms where ' ~ mine}) }}
{% set passages = keep('offers.passages', 'passage', 'coalesce(passage.score >= min_merit, true)') %}
{% if best_first %}
    {% set places = each(passages, 'passage', record(place='-' ~ spelt_out(best_first), rank='passage.rank')) %}
    {% set passages = each('array_sort(' ~ places ~ ')', 'placed', item('offers.passages', 'placed.rank')) %}
{% endif %}
    select arms.*, offers.topic_id, offers.weights, {{ passages }} as passages
    from {{ ref('rankpack', 'offers') }} as offers
    inner join {{ ref('rankpack', 'packing_arms') }} as arms on offers.offer_id = arms.choice_id
    where offers.passages is not null and arms.arm_id = arms.pack_id and {{ mine }}
{% endmacro %}


{% macro pack_terms() %}
{% set new_claims = keep('passage.claim_nos', 'claim_no', 'not array_contains(pack.covered, claim_no)') %}
{{ return({
    'relevance': "if(score_scale = 'raw', passage.score, passage.scaled)",
    'new_origin': '(not array_contains(pack.origins, passage.origin))',
    'new_claim': '(' ~ size(new_claims) ~ ' > 0)',
    'new_weight': claim_weight(new_claims, 'weights'),
}) }}
{% endmacro %}


{% macro spelt_out(expression, instead={}) -%}
{%- set spelt = namespace(text=expression) -%}
{%- for term, meaning in pack_terms().items() -%}
    {%- set spelt.text = spelt.text.replace(term, instead.get(term, meaning)) -%}
{%- endfor -%}
({{ spelt.text }}
)
{%- endmacro %}


{#- A fold's state. It follows clusters and claims only for a rule that reads them. -#}
{% macro new_pack(rule, used='cast(0 as bigint)', covered=none) -%}
{%- set nothing = empty_list('bigint') -%}
{%- set fields = {'used': used, 'picks': nothing, 'refused': nothing} -%}
{%- if 'new_origin' in rule %}{% do fields.update(origins=nothing) %}{% endif -%}
{%- if 'new_claim' in rule or 'new_weight' in rule %}{% do fields.update(covered=covered or nothing) %}{% endif -%}
{{ record(**fields) }}
{%- endmacro %}


{% macro next_pack(rule, takes=none, refuses=none) -%}
{%- set fields = {
    'used': 'pack.used + ' ~ takes ~ '.cost' if takes else 'pack.used',
    'picks': 'array_append(pack.picks, ' ~ takes ~ '.rank)' if takes else 'pack.picks',
    'refused': 'pack.refused' if takes else 'array_append(pack.refused, ' ~ refuses ~ '.rank)',
} -%}
{%- if 'new_origin' in rule -%}
    {%- do fields.update(origins='array_append(pack.origins, ' ~ takes ~ '.origin)' if takes else 'pack.origins') -%}
{%- endif -%}
{%- if 'new_claim' in rule or 'new_weight' in rule -%}
    {%- do fields.update(covered='concat(pack.covered, ' ~ takes ~ '.claim_nos)' if takes else 'pack.covered') -%}
{%- endif -%}
{{ record(**fields) }}
{%- endmacro %}


{% macro marks(refused) %}{{ join_text(each('passages', 'passage', 'if(' ~ refused ~ ", 'x', '.')"), '') }}{% endmacro %}
