-- One row per pack and topic. As greedy, but skip a passage that shares a cluster with one taken.
-- With a max_similarity, solvers/vector_rules.py decides instead.
-- noqa: disable=PRS
{% call walk() %}
    new_origin
{% endcall %}
