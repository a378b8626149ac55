-- One row per packing rule that rankpack has.
{% set rules = [] %}
{% for name, rule in packing_rules().items() %}
    {% do rules.append((
        name, rule.reading, rule.get('needs'), 'in_rank_order' in rule, 'reads_labels' in rule, rule.get('reason'),
        ([] if name == 'observed' else ['max_passages', 'min_score'] + rule.get('reads', [])) | join(', '),
    )) %}
{% endfor %}

select rule, reading, needs, in_rank_order, reads_labels, reason, settings
from {{ rows_of(['rule', 'reading', 'needs', 'in_rank_order', 'reads_labels', 'reason', 'settings'], rules) }} as rules
