-- One row per pack and topic. Pick by relevance per unit of cost. No pick changes that, so one walk does it.
-- noqa: disable=PRS
{% call walk(best_first='if(passage.cost = 0, 1e300, round(relevance / passage.cost, 9))') %}
    true
{% endcall %}
