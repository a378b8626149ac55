-- One row per pack and topic. Pick by uncovered claim weight per unit of cost, while a passage adds any.
-- noqa: disable=PRS
{% call pick(above=0, among=size('passage.claim_nos') ~ ' > 0') %}
    if(passage.cost = 0, sign(new_weight) * 1e300, new_weight / passage.cost)
{% endcall %}
