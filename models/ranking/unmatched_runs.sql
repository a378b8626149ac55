-- One row per run with an arm whose pools hold no judged candidate at all.
select distinct run_id from {{ ref('rankpack', 'study_arms') }}
where scored and branch is null and scoring_id not in (
    select labelled.scoring_id from {{ ref('rankpack', 'labelled_ranks') }} as labelled
    where labelled.gain is not null
)
