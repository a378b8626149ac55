-- One row per thing in the measures, judgments, arms and settings that keeps any run from being scored.
{% set catalog = measure_catalog() %}
{% set known = [] %}
{% for name in (measure_spellings() | map('first') | list + catalog.groups | list) | unique(case_sensitive=true) %}
    {% do known.append((loop.index, name, none)) %}
{% endfor %}
{% for tool, names in catalog.absent.items() %}
    {% for name in names.split() %}{% do known.append((0, name, tool)) %}{% endfor %}
{% endfor %}

with unknown_names as (
    select measure, coalesce(nullif(name, ''), regexp_extract(measure, '^[A-Za-z0-9_-]*', 0)) as name
    from {{ ref('rankpack', 'measure_names') }}
    where family is null
),

-- A short name is too near to too many for a slip to be guessed.
pairs as (
    select
        typed.measure, known.name_no, known.tool,
        known.name || if(known.name = typed.name, '', substr(typed.measure, length(typed.name) + 1)) as suggestion,
        lower(substr(typed.name, 1, 40)) as typed_name,
        lower(known.name) as known_name,
        levenshtein(lower(known.name), lower(substr(typed.name, 1, 40))) as slips
    from unknown_names as typed
    cross join {{ rows_of(['name_no', 'name', 'tool'], known) }} as known
),

judged as (
    select
        *,
        slips = 0 or (tool is null and least(length(typed_name), length(known_name)) > 3 and (
            slips = 1 or (slips = 2 and translate(typed_name, known_name, '') || translate(known_name, typed_name, '') = '')
        )) as is_near
    from pairs
),

suggestions as (
    select measure, if(is_near, tool, null) as tool, if(is_near, suggestion, null) as suggestion
    from judged
    qualify row_number() over (partition by measure order by not is_near, slips, name_no, known_name) = 1
),

labels as (
    select max(gain) as top_gain, (select count(*) from {{ ref('rankpack', 'stg_supports') }}) > 0 as has_claims
    from {{ ref('rankpack', 'stg_gains') }}
),

problems as (
    select
        measure, coalesce(tool || ' has this, but it is absent from rankpack', 'unknown measure') as cause,
        case
            when measure = 'all_trec' then 'Use official or set, or name the measures.'
            when tool is not null then 'Leave it out.'
            when measure like '%Coverage' then 'A study reports the context measures for each arm that packs: leave it out.'
            when measure like '%,%' and measure not like '%(%' then 'Name one measure in each -m, or in each row.'
            else coalesce('Did you mean ' || suggestion || '?', 'docs/measures.md lists the names.')
        end as remedy
    from suggestions
    union all
    select
        measure,
        if(is_known, 'cannot use ' || argument, family || ' takes no ' || parameter),
        case
            when not is_known then 'Leave it out.'
            {% for name, spec in catalog.parameters.items() %}
                when parameter = '{{ name }}' then {{ literal('Give ' ~ name ~ ' as ' ~ spec.expects ~ '.') }}
            {% endfor %}
        end
    from {{ ref('rankpack', 'measure_names') }}
    where argument is not null and not is_valid
    union all
    select measure, parameter || ' is given twice', 'Give it once.'
    from {{ ref('rankpack', 'measure_names') }}
    group by measure, parameter
    having count(*) > 1
    union all
    select measure, 'the map gives one gain two values', 'Map each gain once.'
    from {{ ref('rankpack', 'ranking_measures') }}
    where {{ size('mapped_gains') }} > {{ size('array_distinct(mapped_gains)') }}
    union all
    select measures.measure, faults.cause, faults.remedy
    from {{ ref('rankpack', 'ranking_measures') }} as measures
    cross join labels
    inner join {{ rows_of(['fault', 'cause', 'remedy'], [
        ('recall', 'no recall level', 'Write it as IPrec@0.2.'),
        ('both', 'a gains map and exponential gain are both given', 'Give one of them.'),
        ('overflow', 'a gain above 500 is too large for exponential gain', 'Use linear gain, or rescale the labels.'),
        ('grade', 'a gain is above the top grade', 'Set the top of your scale, as in ERR(max_rel=5)@10.'),
        ('claims', 'it needs claims, and there are none', 'Add claims and supports, or subtopics.txt (with eval, --subtopics).'),
    ]) }} as faults
        on case
            when measures.family = 'IPrec' and measures.recall is null then 'recall'
            when measures.dcg = 'exp-log2' and measures.gains is not null then 'both'
            when measures.dcg = 'exp-log2' and labels.top_gain > 500 then 'overflow'
            when measures.max_rel < labels.top_gain then 'grade'
            when measures.model = 'measure_diversity' and not labels.has_claims then 'claims'
        end = faults.fault
)

select 'measures' as input_table, measure as row_key, cause, remedy from problems
union all
select 'settings', 'rel', 'the relevance level is negative', 'Give a number from 0 up.'
from {{ ref('rankpack', 'stg_settings') }}
where rel < 0
union all
select 'measures', 'runid', 'it is no measure, and there is no other', 'Name a measure beside it.'
where not exists (select 1 from {{ ref('rankpack', 'measure_names') }})
union all
{% for table in scoring_tables() if table != 'runs' %}
    {{ row_problems(table) }}
    union all
{% endfor %}
select
    'gains', 'topic_id ' || topic_id || ', candidate_id ' || candidate_id, 'gain is blank',
    'Give a number. Only a named version can withdraw a judgment with a blank.'
from {{ ref('rankpack', 'stg_gains') }}
where version = 'base' and gain is null
union all
select
    'gains', null, 'no topic has a base judgment, or none that topics lists',
    'Judge a topic, and spell its id alike everywhere.'
where not exists (select 1 from {{ ref('rankpack', 'topic_set') }})
union all
select 'arms', 'arm_id ' || arm_id, 'depth is 0', 'Give a depth from 1 up, or none.'
from {{ declared('arms') }} as arms
where depth = 0
