-- One row per pack and topic. Walk in rank order, and stop at the first passage that does not fit.
-- noqa: disable=PRS
{% call walk(stops=true) %}
    true
{% endcall %}
