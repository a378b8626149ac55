-- One row per run, with its card. A descriptive field that is not given is `unknown`.
with runs as (
    select run_id, sum(scored) > 0 as has_scores from {{ ref('rankpack', 'run_topics') }} group by run_id
),

repeating as (
    select distinct run_id from {{ ref('rankpack', 'duplicate_candidates') }}
)

select
    runs.run_id,
    {% for field in ['kind', 'model', 'input', 'prompt', 'output_parsing', 'determinism'] %}
        coalesce(cards.{{ field }}, 'unknown') as {{ field }},
    {% endfor %}
    coalesce(cards.score_direction, 'desc') as score_direction,
    coalesce(cards.tie_policy, 'id_desc') as tie_policy,
    cards.listed_top,
    runs.has_scores,
    repeating.run_id is null as is_unique,
    if(cards.score_direction = 'asc', -1e0, 1e0) as score_sign
from runs
left join {{ declared('run_cards') }} as cards on runs.run_id = cards.run_id
left join repeating on runs.run_id = repeating.run_id
