-- One row per ranking measure, with its family and parameters. A parameter comes from the name,
-- else from the spelling's presets, else from the settings, else from the family's default.
{% set catalog = measure_catalog() %}
{% set families = [] %}
{% for family, spec in catalog.families.items() %}
    {% do families.append((
        family, spec.model, spec.get('summary', 'mean'), spec.get('defaults', ''), spec.get('follows_settings', true),
        'judged_only' in spec.parameters, 'rel' in spec.parameters, spec.get('trec'), spec.get('trec_cut'),
        spec.convention, spec.formula, spec.reading, spec.blind_spot,
    )) %}
{% endfor %}

with families as {{ rows_of([
    'family', 'model', 'summary', 'defaults', 'follows_settings', 'takes_judged_only', 'takes_rel', 'trec', 'trec_cut',
    'convention', 'formula', 'reading', 'blind_spot',
], families) }},

given as (
    select
        measure_no,
        {% for name in catalog.parameters %}
            max(if(name = '{{ name }}', value, null)) as {{ name }},
        {% endfor %}
        count(if(name in ('cutoff', 'recall'), null, 1)) as options,
        max(if(name in ('gains', 'beta', 'p'), argument, null)) as trec_option
    from {{ ref('rankpack', 'measure_arguments') }}
    where is_valid
    group by measure_no
),

measures as (
    select
        names.measure, names.measure_no, families.*,
        coalesce(given.options, 0) = 0 and (names.presets = '' or names.name = families.trec) as is_plain,
        if(given.options = 1 and given.cutoff is null, given.trec_option, null) as trec_option,
        {% for name, spec in catalog.parameters.items() %}
            coalesce(
                try_cast(coalesce(given.{{ name }}, nullif(regexp_extract(
                    concat_ws(',', '', names.presets, families.defaults), ',{{ name }}=([^,]+)', 1
                ), '')) as {{ spec.type }})
                {% if name == 'rel' %}, if(families.takes_rel and families.follows_settings, settings.rel, null)
                {% elif name == 'judged_only' %}, families.takes_judged_only and settings.judged_only
                {% else %}, null
                {% endif %}
            ) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('rankpack', 'measure_names') }} as names
    inner join families on names.family = families.family
    cross join {{ ref('rankpack', 'stg_settings') }} as settings
    left join given on names.measure_no = given.measure_no
)

select
    measure, measure_no, family, model, summary, formula, reading, blind_spot,
    {% for name in catalog.parameters %}
        {{ name }},
    {% endfor %}
    -- Most measures treat a label of 0 as none. The others read it down to this rank; the diagnosis of
    -- the primary one may bring any to the top.
    case
        when judged_only then 1e18
        when
            (model in ('measure_dcg', 'measure_precision', 'measure_counts', 'measure_err') or family = 'RBP')
            and family != 'Judged' and gains is null and coalesce(rel > 0, true)
            then 0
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
