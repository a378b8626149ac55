-- One row per declared comparison: what its proof showed, in words.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with factors as (
    select
        comparison_id,
        {{ collect(record(
            check_no='check_no', factor='factor',
            seen="if(status = 'not_observed' and shared + passed > 0, 'partly', status)",
        )) }} as checks
    from {{ ref('rankpack', 'proof_summary') }}
    where branch is null and check_name != 'unique'
    group by comparison_id
),

listed as (
    select
        comparison_id,
        {% for seen in ['pass', 'shared', 'partly', 'not_observed'] %}
            {{ each(keep('checks', 'one', "one.seen = '" ~ seen ~ "'"), 'one', 'one.factor') }} as {{ seen }}_factors
            {{- ',' if not loop.last }}
        {% endfor %}
    from factors
),

worded as (
    select
        verdicts.*, listed.pass_factors, listed.shared_factors, listed.partly_factors, listed.not_observed_factors,
        {{ join_text('verdicts.changed') }} as changes
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join listed on verdicts.comparison_id = listed.comparison_id
)

select
    comparison_id,
    concat_ws(
        ' ',
        {% for seen, words in {
            'pass': 'Checked, and the same in both arms', 'shared': 'Both arms read one record of',
            'partly': 'Not seen in some topics', 'not_observed': 'Not seen at all',
        }.items() %}
            if({{ size(seen ~ '_factors') }} = 0, null, '{{ words }}: ' || {{ join_text(seen ~ '_factors') }} || '.')
            {{- ',' if not loop.last }}
        {% endfor %}
    ) as fixed,
    case
        when {{ size('changed') }} = 0 then 'Nothing that was seen differs between the two arms.'
        when not valid then 'Changed: ' || changes || '. A ' || design || ' comparison does not allow that.'
        when design = 'system' then 'The whole system (' || changes || '), so the difference cannot be put down to one stage.'
        else 'Only the ' || changes || '.'
    end as changed,
    case
        when not valid then coalesce('changed: ' || nullif(changes, ''), 'a run lists a candidate twice')
        when design = 'system' and sweep is null then 'whole systems, with only the labels held fixed'
        else
            coalesce(
                if({{ size('changed') }} > 1 and design = 'system', 'the ', 'only the ')
                || {{ in_words('changed') }} || ' changed',
                'the arms do not differ'
            ) || case
                when array_contains(not_observed, 'pool') then ', but the whole pool was not seen'
                when evidence = 'partial' then ', but the content of the passages was not seen'
                else ''
            end
    end as proof
from worded
