-- One row per pack and topic. Walk in rank order, take what fits, and go on past what does not.
-- noqa: disable=PRS
{% call walk() %}
    true
{% endcall %}
