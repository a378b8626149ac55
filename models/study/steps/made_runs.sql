-- One row per run that is made or changed before any arm uses it, topic and candidate: exclusions are
-- removed, then fusions are added, then each source replaces its chunks.
{{ config(meta={'skip_without': "stg_settings where exclude_own_id or judged_unit = 'source'"
    ~ ' or exists (select 1 from inputs.fusions) or exists (select 1 from inputs.exclusions)'}) }}

with fusions as {{ declared('fusions') }},

exclusions as {{ declared('exclusions') }},

sources as {{ chunk_sources() }},

settings as (
    select
        exclude_own_id,
        judged_unit = 'source' as by_source,
        exclude_own_id or judged_unit = 'source' or exists (select 1 from exclusions) as changes_runs
    from {{ ref('rankpack', 'stg_settings') }}
),

given as (
    select
        runs.run_id, runs.topic_id, runs.candidate_id, runs.score, runs.rank, settings.*,
        coalesce(own.source_id, general.source_id, runs.candidate_id) as source_id,
        coalesce(runs.score * if(cards.score_direction = 'asc', -1, 1), -runs.rank) as merit,
        if(cards.tie_policy = 'rank', runs.rank, null) as tie_rank
    from {{ ref('rankpack', 'stg_runs') }} as runs
    cross join settings
    left join {{ declared('run_cards') }} as cards on runs.run_id = cards.run_id
    left join sources as own
        on runs.topic_id = own.topic_id and runs.candidate_id = own.candidate_id
    left join sources as general
        on general.topic_id is null and runs.candidate_id = general.candidate_id
    where settings.changes_runs or exists (select 1 from fusions)
),

kept as (
    select * from given
    where
        not (exclude_own_id and topic_id in (candidate_id, source_id))
        {% for id in ['candidate_id', 'source_id'] %}
            and not exists (
                select 1 from exclusions as excluded
                where excluded.topic_id = given.topic_id and excluded.candidate_id = given.{{ id }}
            )
        {% endfor %}
),

offered as (
    select
        fusions.run_id, fusions.source, fusions.method, fusions.weight, fusions.k, fusions.depth,
        kept.topic_id, kept.candidate_id, kept.source_id, kept.by_source, kept.score, kept.merit,
        row_number() over (partition by fusions.run_id, fusions.source, kept.topic_id order by {{ best_first() }}) as place
    from kept
    inner join fusions on kept.run_id = fusions.source
),

{% set worth = 'if(score is null, -place, merit)' %}
votes as (
    select
        run_id, topic_id, candidate_id, source_id, by_source, method,
        weight * if(method = 'rrf', 1 / (k + place), coalesce(
            ({{ worth }} - min({{ worth }}) over source_list)
            / nullif(max({{ worth }}) over source_list - min({{ worth }}) over source_list, 0),
            1
        )) as vote
    from offered
    where depth is null or place <= depth
    window source_list as (partition by run_id, source, topic_id)
),

fused as (
    select
        run_id, topic_id, candidate_id, source_id, by_source,
        round({{ steady_sum('vote') }} * if(method = 'mnz', count(*), 1), 12) as score
    from votes
    group by run_id, topic_id, candidate_id, source_id, by_source, method
),

runs as (
    select run_id, topic_id, candidate_id, source_id, by_source, score, rank, merit from kept
    where changes_runs
    union all
    select run_id, topic_id, candidate_id, source_id, by_source, score, null, score from fused
),

judged_units as (
    select run_id, topic_id, candidate_id, score, rank, false as is_chunk from runs
    where not by_source
    union all
    select run_id, topic_id, source_id, score, rank, source_id != candidate_id from runs
    where by_source
    -- A blank score goes first, so that the guards see it.
    qualify row_number() over (
        partition by run_id, topic_id, source_id order by score is null desc, merit desc nulls first, rank asc, candidate_id desc
    ) = 1
)

-- Made lines are negative, so that none is a given one.
select run_id, topic_id, candidate_id, score, rank, is_chunk, {{ row_order() }} - {{ 2 ** 62 }} as line
from judged_units
