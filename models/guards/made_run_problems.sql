-- One row per fault of a fusion, a first stage, the exclusions or the sources of chunks.
{{ config(meta={'skip_without': "stg_settings where judged_unit = 'source' or exists (select 1 from inputs.fusions)"
    ~ ' or exclude_own_id or exists (select 1 from inputs.exclusions)'
    ~ ' or exists (select 1 from inputs.arms where first_stage is not null)'}) }}

with given as (
    select distinct run_id from {{ ref('rankpack', 'stg_runs') }}
),

fusions as {{ declared('fusions') }},

sources as {{ chunk_sources() }},

repeating as (
    select distinct run_id from {{ ref('rankpack', 'duplicate_candidates') }}
),

faults as (
    select
        'fusions' as input_table, 'run_id ' || fusions.run_id || ', source ' || fusions.source as row_key,
        case
            when fusions.source = fusions.run_id then 'itself'
            when own.run_id is not null then 'taken'
            when fusions.source in (select made.run_id from fusions as made) then 'nested'
            when given.run_id is null then 'unknown'
            when repeating.run_id is not null then 'repeats'
            when fusions.method != min(fusions.method) over (partition by fusions.run_id) then 'methods'
            when fusions.depth = 0 then 'depth'
            when fusions.weight < 0 or fusions.k < 0 then 'negative'
            when cards.score_direction = 'asc' then 'direction'
        end as fault,
        fusions.source as name
    from fusions
    left join given on fusions.source = given.run_id
    left join given as own on fusions.run_id = own.run_id
    left join repeating on fusions.source = repeating.run_id
    left join {{ declared('run_cards') }} as cards on fusions.run_id = cards.run_id
    union all
    select distinct 'fusions', 'run_id ' || run_id, 'infinite', run_id from {{ ref('rankpack', 'made_runs') }}
    where isnan(score) and run_id in (select fusions.run_id from fusions)
    union all
    select
        'arms', 'arm_id ' || arms.arm_id,
        case
            when arms.first_stage = arms.run_id then 'own_stage'
            when runs.run_id is null then 'unknown'
            when not runs.is_unique then 'repeats'
        end,
        arms.first_stage
    from {{ declared('arms') }} as arms
    left join {{ ref('rankpack', 'study_runs') }} as runs on arms.first_stage = runs.run_id
    where arms.first_stage is not null
    union all
    select
        'arms', 'arm_id ' || arms.arm_id, 'unscored',
        {{ counted('count(*)', 'candidate') }} || ' of ' || arms.first_stage || ', such as '
        || min(pools.candidate_id || ' in topic ' || pools.topic_id)
    from {{ ref('rankpack', 'cut_pools') }} as pools
    inner join {{ ref('rankpack', 'study_arms') }} as arms on pools.ranking_id = arms.ranking_id
    where arms.first_stage is not null and arms.branch is null and pools.merit is null
    group by arms.arm_id, arms.first_stage
    union all
    select 'runs', 'run_id ' || given.run_id, 'emptied', given.run_id
    from given
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    where
        (settings.exclude_own_id or exists (select 1 from {{ declared('exclusions') }} as exclusions))
        and given.run_id not in (select distinct made.run_id from {{ ref('rankpack', 'made_runs') }} as made)
    union all
    select 'candidates', null, 'no_sources', '' from {{ ref('rankpack', 'stg_settings') }}
    where judged_unit = 'source' and not exists (select 1 from sources)
    union all
    select 'candidates', 'candidate_id ' || candidate_id, 'two_sources', candidate_id from sources
    group by topic_id, candidate_id
    having count(*) > 1
    union all
    -- A run of whole documents needs no sources. In a run of chunks, one without would count as unjudged.
    select 'runs', 'run_id ' || made.run_id, 'sourceless', min(made.candidate_id)
    from {{ ref('rankpack', 'made_runs') }} as made
    where
        made.run_id in (select distinct chunks.run_id from {{ ref('rankpack', 'made_runs') }} as chunks where chunks.is_chunk)
        and made.run_id in (select given.run_id from given)
        and made.candidate_id not in (select sources.source_id from sources)
    group by made.run_id
)

select distinct faults.input_table, faults.row_key, replace(words.cause, '%', faults.name) as cause, words.remedy
from faults
inner join {{ rows_of(['fault', 'cause', 'remedy'], [
    ('itself', 'the fusion names itself as a source', 'Give the fused run a name of its own.'),
    ('taken', 'a given run has the name of this fusion', 'Give the fused run a name of its own.'),
    ('nested', 'the source % is a fusion too', 'List the given runs behind it as sources.'),
    ('unknown', 'unknown run %', 'Name a run that the study has.'),
    ('repeats', 'the run % lists a candidate twice in a topic', 'List each candidate once in a topic.'),
    ('methods', 'the fusion has two methods', 'Give all its sources one method.'),
    ('depth', 'depth is 0', 'Give a depth from 1 up, or none.'),
    ('negative', 'weight or k is negative', 'Give numbers from 0 up.'),
    ('direction', 'its run card says that lower scores are better', 'Leave score_direction blank for a fused run.'),
    ('infinite', 'a source has an infinite score, which cannot be scaled', 'Give finite scores, or use rrf.'),
    ('own_stage', 'first_stage is the run of the arm itself', 'Name the run that was reranked, or leave it blank.'),
    ('unscored', 'its run does not list %', 'Rerank all that the first stage has down to this depth, or lower the depth.'),
    ('emptied', 'every row of it is excluded', 'Check the exclusions, or leave the run out.'),
    ('no_sources', 'sources are what is judged, but no candidate has a source_id', 'Give each chunk its source_id.'),
    ('two_sources', 'the chunk has two sources', 'Give each chunk one source_id.'),
    ('sourceless', 'the chunk % has no source', 'Give each chunk its source_id; a whole document is its own.'),
]) }} as words on faults.fault = words.fault
