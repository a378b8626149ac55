-- One row per packing rule that rankpack has.
{% set rules = [] %}
{% for name, rule in packing_rules().items() %}
    {% do rules.append((name, rule.reading, rule.get('needs'), rule.get('in_rank_order', false), rule.get('reads_labels', false))) %}
{% endfor %}

select rule, reading, needs, in_rank_order, reads_labels
from {{ rows_of(['rule', 'reading', 'needs', 'in_rank_order', 'reads_labels'], rules) }} as rules
