-- One row per declared comparison.
{{ config(meta={'skip_without': 'inputs.comparisons'}) }}

select comparison_id, baseline, treatment, design, family, min(row_no) as row_no
from {{ input('comparisons') }} as given
group by comparison_id, baseline, treatment, design, family
