-- One row per ranking measure, with its family and parameters. A parameter comes from the name,
-- else from the spelling's presets, else from the settings, else from the family's default.
{% set catalog = measure_catalog() %}
{% set families = [] %}
{% for family, spec in catalog.families.items() %}
    {% do families.append((
        family, spec.model, spec.get('summary', 'mean'), spec.get('defaults', ''), spec.get('follows_settings', true),
        'judged_only' in spec.parameters, 'rel' in spec.parameters, spec.get('trec'), spec.get('trec_cut'),
        family in catalog.blind_to_zeros.split(), spec.convention, spec.formula, spec.reading, spec.blind_spot,
    )) %}
{% endfor %}

with families as {{ rows_of([
    'family', 'model', 'summary', 'defaults', 'follows_settings', 'takes_judged_only', 'takes_rel', 'trec', 'trec_cut',
    'blind_to_zeros', 'convention', 'formula', 'reading', 'blind_spot',
], families) }},

given as (
    select
        measure, measure_no, name, family, presets,
        {% for name in catalog.parameters %}
            max(if(is_valid and parameter = '{{ name }}', value, null)) as {{ name }},
        {% endfor %}
        count(if(is_valid and parameter not in ('cutoff', 'recall'), 1, null)) as options,
        max(if(is_valid and parameter in ('gains', 'beta', 'p'), argument, null)) as trec_option
    from {{ ref('rankpack', 'measure_names') }}
    group by measure, measure_no, name, family, presets
),

measures as (
    select
        given.measure, given.measure_no, families.*,
        given.options = 0 and (given.presets = '' or given.name = families.trec) as is_plain,
        if(given.options = 1 and given.cutoff is null, given.trec_option, null) as trec_option,
        {% for name, spec in catalog.parameters.items() %}
            coalesce(
                try_cast(coalesce(given.{{ name }}, nullif(regexp_extract(
                    concat_ws(',', '', given.presets, families.defaults), ',{{ name }}=([^,]+)', 1
                ), '')) as {{ spec.type }})
                {% if name == 'rel' %}, if(families.takes_rel and families.follows_settings, settings.rel, null)
                {% elif name == 'judged_only' %}, families.takes_judged_only and settings.judged_only
                {% else %}, null
                {% endif %}
            ) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from given
    inner join families on given.family = families.family
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
)

select
    measure, measure_no, family, model, summary, formula, reading, blind_spot,
    {% for name in catalog.parameters %}
        {{ name }},
    {% endfor %}
    {% for column in ['mapped_gains', 'mapped_worths'] %}
        {{ each("regexp_extract_all(gains, '[^{},]+', 0)", 'pair', "cast(split_part(pair, ':', %d) as double)" % loop.index) }}
            as {{ column }},
    {% endfor %}
    -- Most measures treat a label of 0 as none. The others read it down to this rank; the diagnosis of
    -- the primary one may bring any to the top.
    case
        when judged_only then 1e18
        when blind_to_zeros and gains is null and coalesce(rel > 0, true) then 0
        else coalesce(if(measure_no = 1, null, cutoff), 1e18)
    end as last_zero_read,
    coalesce(case
        when trec_option like 'gains=%' then trec || '_' || translate(gains, ':{}', '=')
        when trec_option is not null then trec || '_' || replace(trec_option, 'beta=', '')
        when not is_plain then null
        when recall is not null then trec_cut || printf('_%.2f', recall)
        when cutoff is not null then trec_cut || '_' || cast(cutoff as string)
        when family not like 'RBP%' or p = 9e-1 then trec
    end, measure) as trec_name,
    concat_ws(
        '; ',
        case
            when gains is not null then 'gains mapped by ' || gains
            when dcg = 'exp-log2' then 'gain 2^g - 1'
            when dcg = 'log2' then 'linear gain'
        end,
        convention,
        coalesce('top ' || cast(cutoff as string), 'whole pool'),
        case
            when rel is not null then 'relevant from gain ' || {{ number_text('rel') }}
            when takes_rel and follows_settings then 'relevant above gain 0'
        end,
        {% for name in ['p', 'alpha', 'beta', 'max_rel', 'recall'] %}
            '{{ name }} ' || {{ number_text(name) }},
        {% endfor %}
        if(judged_only, 'unjudged removed first', 'unjudged earns nothing')
    ) as convention
from measures
