-- One row per piece of unusable input. While there is any, no result is to be trusted. To the other
-- guards' rows it adds each reference to a run, arm, version, claim, measure, comparison or test that the study lacks.
{% set plain = "replace(lower(substr({}.name, 1, 100)), '_cut_', '@')" %}
{% set distance = 'levenshtein(' ~ plain.format('known') ~ ', ' ~ plain.format('lacking') ~ ')' %}

with known as (
    select 'run' as kind, run_id as name from {{ ref('rankpack', 'study_runs') }}
    union all
    select 'arm', arm_id from {{ declared('arms') }} as arms
    union
    select 'arm', declared_id from {{ ref('rankpack', 'study_arms') }}
    union all
    select 'version', version from {{ ref('rankpack', 'stg_versions') }}
    union all
    select 'comparison', comparison_id from {{ ref('rankpack', 'study_comparisons') }} where sweep is null
    union all
    select 'measure', measure from {{ ref('rankpack', 'study_measures') }}
    union all
    select 'test', {{ explode(list_of("'t'", "'randomization'", "'bootstrap'", "'wilcoxon'", "'tukey'")) }}
),

named as (
    select 'settings' as input_table, 'tests' as row_key, 'test' as kind, test as name from {{ ref('rankpack', 'study_tests') }}
    {% for table, key, column, kind in [
        ('arms', 'arm_id', 'run_id', 'run'),
        ('arms', 'arm_id', 'version', 'version'),
        ('run_cards', 'run_id', 'run_id', 'run'),
        ('label_cards', 'version', 'version', 'version'),
        ('comparisons', 'comparison_id', 'baseline', 'arm'),
        ('comparisons', 'comparison_id', 'treatment', 'arm'),
        ('contexts', 'arm_id', 'arm_id', 'arm'),
        ('answers', 'arm_id', 'arm_id', 'arm'),
        ('citations', 'arm_id', 'arm_id', 'arm'),
        ('gates', 'comparison_id', 'comparison_id', 'comparison'),
        ('gates', 'comparison_id', 'measure', 'measure'),
    ] %}
        union all
        select distinct '{{ table }}', '{{ key }} ' || {{ key }}, '{{ kind }}', {{ column }}
        from {{ input(table) }} as given
        {# An audit's card is written with its sheet, before any label is in. It is wrong only if a version
            that has no card is one slip from it. #}
        {{ "where role is distinct from 'audit'" if table == 'label_cards' }}
    {% endfor %}
    union all
    select 'label_cards', 'version ' || cards.version, 'version', cards.version
    from {{ input('label_cards') }} as cards
    inner join {{ ref('rankpack', 'stg_versions') }} as versions
        on levenshtein(lower(substr(cards.version, 1, 100)), lower(substr(versions.version, 1, 100))) <= 1
    left join {{ input('label_cards') }} as own on versions.version = own.version
    where cards.role = 'audit' and own.version is null
),

lacking as (
    select * from named
    where name is not null and not exists (select 1 from known where known.kind = named.kind and known.name = named.name)
)

select
    lacking.input_table, lacking.row_key,
    'unknown ' || lacking.kind || ' ' || lacking.name as cause,
    case
        when lacking.kind = 'measure' and {{ distance }} > 2 then 'Spell it as measures does, or add it there.'
        else coalesce('The nearest that the study has is ' || known.name || '.', 'Add it to the study.')
    end as remedy
from lacking
left join known on lacking.kind = known.kind
qualify row_number() over (
    partition by lacking.input_table, lacking.row_key, lacking.kind, lacking.name
    order by {{ distance }}, known.name
) = 1

union all
select
    input_table, example, 'no row of the table matches a run' || coalesce(': it has ' || near_miss, ''),
    'Spell the ids as the runs do. They are text, so 007 is not 7, and case matters.'
from {{ ref('rankpack', 'unmatched_rows') }}
where is_unusable

{% for table in ['supports', 'answers', 'citations'] %}
    union all
    select distinct
        '{{ table }}', 'topic_id ' || given.topic_id, 'unknown claim ' || given.claim_id,
        'Add it to claims for this topic, or correct its id.'
    from {{ ref('rankpack', 'stg_supports') if table == 'supports' else input(table) }} as given
    where given.claim_id is not null and not exists (
        select 1 from {{ ref('rankpack', 'stg_claims') }} as claims
        where claims.topic_id = given.topic_id and claims.claim_id = given.claim_id
            {{ 'and claims.version = given.version' if table == 'supports' }}
    )
{% endfor %}

{% for table, key in [('arms', 'arm_id'), ('comparisons', 'comparison_id')] %}
    union all
    select '{{ table }}', '{{ key }} ' || {{ key }}, 'a sensitivity branch has the same id', 'Rename it without the @.'
    from {{ ref('rankpack', 'study_' ~ table) }}
    group by {{ key }}
    having count(distinct declared_id) > 1
{% endfor %}

{% for model in ['scoring_problems', 'study_row_problems', 'packing_problems'] %}
    union all
    select input_table, row_key, cause, remedy from {{ ref('rankpack', model) }}
{% endfor %}
