{#- The packing rules. To add one, add an entry here.

    takes:   walk the pool in rank order, and take a passage that fits if this is true.
    prefers: or, again and again take the fitting passage where this is highest, with ties to the
             better rank, until it is above 0 for none. Each pick must cover a new claim.
    refuses: in the ledger, a passage that was left out gets `reason` if this is true, and
             over_budget otherwise.
    needs:   an input table that the study must have.
    in_rank_order: a better rank is a claim on the budget, so an ordering can be blamed for a loss.

    The SQL can read `budget`, the topic's claim `weights`, the `passage` (rank, cost, origin_cluster,
    claim_nos) and the `pack`: its cost `used`, and the ranks (`picks`), `costs`, `clusters` and
    claims (`covered`) taken. In `refuses`, the pack is the finished one.
-#}
{% macro packing_rules() %}
{% set new_claims = keep('passage.claim_nos', 'claim_no', 'not array_contains(pack.covered, claim_no)') %}
{% set new_weight = claim_weight(new_claims, 'weights') %}
{% set same_origin = 'coalesce(array_contains(pack.clusters, passage.origin_cluster), false)' %}
{% set used_above = total(each(
    keep('pack.picks', 'pick', 'pick < passage.rank'), 'pick', item('pack.costs', 'array_position(pack.picks, pick)')
)) %}

{{ return({
    'greedy': {
        'reading': 'Walk in rank order; take what fits; go on past what does not.',
        'takes': 'true',
        'in_rank_order': true,
    },
    'prefix': {
        'reading': 'Walk in rank order, and stop at the first passage that does not fit.',
        'takes': 'passage.rank = ' ~ size('pack.picks') ~ ' + 1',
        'refuses': 'passage.rank > ' ~ size('pack.picks') ~ ' + 1',
        'reason': 'after_stop',
        'in_rank_order': true,
    },
    'redundancy': {
        'reading': 'As greedy, but skip a passage that shares a cluster with one taken and adds no claim.',
        'takes': 'not (' ~ same_origin ~ ' and ' ~ size(new_claims) ~ ' = 0)',
        'refuses': 'if(' ~ same_origin ~ ', ' ~ used_above ~ ' + passage.cost <= budget, false)',
        'reason': 'redundant',
        'needs': 'clusters',
        'reads_labels': true,
        'in_rank_order': true,
    },
    'coverage': {
        'reading': 'Take the fitting passage with the most uncovered claim weight per unit of cost, until none adds any.',
        'prefers': 'if(passage.cost = 0, sign(' ~ new_weight ~ ') * 1e300, ' ~ new_weight ~ ' / passage.cost)',
        'refuses': new_weight ~ ' = 0',
        'reason': 'no_new_claim',
        'needs': 'claims',
        'reads_labels': true,
    },
    'observed': {
        'reading': 'What your own packer did, as logged in contexts.',
        'refuses': 'true',
        'reason': 'not_in_context',
    },
}) }}
{% endmacro %}


{#- The pack with nothing in it, and the pack after it takes `passage`. -#}
{% macro empty_pack() -%}
{{ record(
    used='cast(0 as bigint)', picks=empty_list('bigint'), costs=empty_list('bigint'),
    clusters=empty_list('string'), covered=empty_list('bigint')
) }}
{%- endmacro %}

{% macro pack_with(passage) -%}
{{ record(
    used='pack.used + ' ~ passage ~ '.cost',
    picks='array_append(pack.picks, ' ~ passage ~ '.rank)',
    costs='array_append(pack.costs, ' ~ passage ~ '.cost)',
    clusters='array_append(pack.clusters, ' ~ passage ~ '.origin_cluster)',
    covered='concat(pack.covered, ' ~ passage ~ '.claim_nos)'
) }}
{%- endmacro %}
