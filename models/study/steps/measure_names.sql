-- One row per measure asked for and argument in its name (null if none), taken apart as
-- name(arguments)@number: the family that the name stands for, and whether that can use the argument.
-- A group such as `official`, or a list such as `P.5,10`, becomes its members.
-- trec_eval's `runid` is no measure: it only asks `eval` to print the run's name.
{% set shape = "'^([A-Za-zα0-9][A-Za-z0-9_-]*?)([(].*[)])?(([@._])([0-9.]+|p=[0-9.]+|-?[0-9]+=[0-9.,=-]+))?(-l([0-9.]+))?$'" %}
{% set listed = "'^([A-Za-z_]+)[.]([0-9.]+(,[0-9.]+)+)$'" %}
{% set catalog = measure_catalog() %}
{% set accepted = [] %}
{% for family, spec in catalog.families.items() %}
    {% for name in spec.parameters %}
        {% do accepted.append((family, name, catalog.parameters[name].pattern)) %}
    {% endfor %}
{% endfor %}

with accepted as {{ rows_of(['family', 'parameter', 'pattern'], accepted) }},

spellings as {{ rows_of(['name', 'family', 'presets', 'number_is'], measure_spellings()) }},

named_groups as {{ rows_of(['name', 'members'], measure_catalog().groups.items()) }},

-- A study that names none gets the default set.
asked as (
    select measure, row_no from {{ declared('measures') }} as given
    union all
    select 'default' as measure, 1 as row_no
    where not exists (select 1 from {{ input('measures') }} as given)
),

typed as (
    select
        measures.row_no,
        case
            when named_groups.name is not null then {{ split('named_groups.members', ' ') }}
            when regexp_extract(measures.measure, {{ listed }}, 1) = '' then {{ list_of('measures.measure') }}
            else {{ each(split('regexp_extract(measures.measure, ' ~ listed ~ ', 2)', ','), 'number',
                         'regexp_extract(measures.measure, ' ~ listed ~ ", 1) || '_' || number") }}
        end as members
    from asked as measures
    left join named_groups on measures.measure = named_groups.name
    where measures.measure != 'runid'
),

members as (
    select row_no, members, {{ explode('members') }} as measure from typed
),

measures as (
    select
        measure,
        replace(replace(replace(measure, ' ', ''), '"', ''), {{ literal("'") }}, '') as bare,
        row_number() over (
            order by min({{ record(row_no='row_no', place='array_position(members, measure)') }}), measure
        ) as measure_no
    from members
    group by measure
),

parts as (
    select
        measure, measure_no,
        regexp_extract(bare, {{ shape }}, 1) as name,
        regexp_extract(bare, {{ shape }}, 2) as arguments,
        regexp_extract(bare, {{ shape }}, 4) as mark,
        regexp_extract(bare, {{ shape }}, 5) as number,
        regexp_extract(bare, {{ shape }}, 7) as level
    from measures
),

names as (
    select
        parts.measure, parts.measure_no, parts.name, spellings.family, spellings.presets,
        concat_ws(
            ',',
            nullif(substr(parts.arguments, 2, length(parts.arguments) - 2), ''),
            'rel=' || nullif(parts.level, ''),
            case
                when parts.number = '' then null
                when parts.number like 'p=%' then parts.number
                -- trec_eval writes a map of gains as ndcg.1=1,2=3.
                when parts.number like '%=%' then 'gains={' || replace(parts.number, '=', ':') || '}'
                -- ranx writes a persistence of 0.95 as rbp.95 or rbp@95.
                when parts.name = 'rbp' and parts.mark != '_'
                    then if(parts.number like '%.%', 'p=', 'p=0.') || parts.number
                else spellings.number_is || '=' || parts.number
            end
        ) as arguments
    from parts
    left join spellings on parts.name = spellings.name
),

split as (
    select measure_no, {{ explode("regexp_extract_all(arguments, '([^,{]|[{][^}]*[}]?)+', 0)") }} as argument
    from names
    where family is not null
),

arguments as (
    select *, regexp_extract(argument, '^([^=]*)', 1) as parameter, regexp_extract(argument, '=(.*)$', 1) as value from split
)

select
    names.measure, names.measure_no, names.name, names.family, names.presets,
    arguments.argument, arguments.parameter, arguments.value,
    accepted.parameter is not null as is_known,
    coalesce(regexp_extract(arguments.value, '^(' || accepted.pattern || ')$', 0) != '', false) as is_valid
from names
left join arguments on names.measure_no = arguments.measure_no
left join accepted on names.family = accepted.family and arguments.parameter = accepted.parameter
