-- The `unique` check's failures: one row per comparison, topic and candidate that a run repeats.
{{ config(meta={'skip_without': 'duplicate_candidates'}) }}

select
    comparisons.comparison_id, repeats.topic_id, repeats.candidate_id,
    max(if(repeats.run_id = comparisons.baseline_run_id, repeats.times, null)) as baseline_times,
    max(if(repeats.run_id = comparisons.treatment_run_id, repeats.times, null)) as treatment_times
from {{ ref('rankpack', 'duplicate_candidates') }} as repeats
inner join {{ ref('rankpack', 'study_comparisons') }} as comparisons
    on repeats.run_id in (comparisons.baseline_run_id, comparisons.treatment_run_id)
group by comparisons.comparison_id, repeats.topic_id, repeats.candidate_id
