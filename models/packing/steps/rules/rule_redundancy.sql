-- One row per pack and topic. As greedy, but skip a passage that shares a cluster with one taken and adds no claim.
-- noqa: disable=PRS
{% call walk() %}
    new_origin or new_claim
{% endcall %}
