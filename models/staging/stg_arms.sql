-- One row per declared arm.
select
    arm_id, run_id, version, rule, min_score, max_similarity, mmr_lambda, score_scale, select_version, first_stage, sweep,
    try_cast(depth as bigint) as depth,
    try_cast(budget as bigint) as budget,
    try_cast(max_passages as bigint) as max_passages,
    min(row_no) as row_no
from {{ input('arms') }} as given
group by all
