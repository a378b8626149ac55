-- One row per arm with a computed rule and topic with a pool: what the rule took, in order.
-- The linter cannot parse the two-argument lambda of a fold.
-- noqa: disable=PRS
{% for name, rule in packing_rules().items() if rule.takes or rule.prefers %}
    {{ 'union all' if not loop.first }}
    select
        arms.arm_id, arms.reading_id, offers.topic_id,
        {% if rule.takes %}
            {% call fold('passages', empty_pack(), 'pack', 'passage') %}
                if(if(pack.used + passage.cost <= budget, {{ rule.takes }}, false), {{ pack_with('passage') }}, pack)
            {% endcall %}
        {% else %}
            {% set fitting = keep('supporting', 'passage', 'pack.used + passage.cost <= budget') %}
            {% set bids = each(fitting, 'passage', record(worth=rule.prefers, order_no='-passage.rank', passage='passage')) %}
            {% call fold(series(size('offers.claim_nos') ~ ' + 1'), empty_pack(), 'pack', 'step') %}
                -- A step that took nothing ends the search.
                if({{ size('pack.picks') }} < step - 1, pack, {{ item(each(
                    list_of(largest(bids)), 'best', 'if(best.worth > 0, ' ~ pack_with('best.passage') ~ ', pack)'
                ), 1) }})
            {% endcall %}
        {% endif %} as pack
    from (
        select *, {{ keep('passages', 'passage', size('passage.claim_nos') ~ ' > 0') }} as supporting
        from {{ ref('rankpack', 'offers') }}
    ) as offers
    inner join {{ ref('rankpack', 'study_arms') }} as arms on offers.reading_id = arms.reading_id
    where arms.packs and arms.rule = '{{ name }}'
{% endfor %}
