-- One row per measure that cannot be read, or cannot be computed on these labels.
{% set catalog = measure_catalog() %}

with labels as (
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
    from {{ ref('rankpack', 'measure_suggestions') }}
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
