-- One row per input table that names a topic or candidate which no run lists. The judgments are
-- looked at only if a run has no judged candidate at all: most of theirs are never retrieved.
{% set naming = {
    'supports': 'candidate_id', 'candidates': 'candidate_id', 'clusters': 'candidate_id', 'citations': 'candidate_id',
    'exclusions': 'candidate_id', 'answers': 'left_out', 'claims': none, 'topics': none, 'slices': none,
} %}
{{ config(meta={'skip_without':
    '(select 1 from unmatched_runs union all select 1 from inputs.' ~ naming | join(' union all select 1 from inputs.') ~ ')'
}) }}
{% set unpadded = "if({0} like '0%' or {0} like '%.0', regexp_extract({0}, '^0*(.*?)([.]0)?$', 1), {0})" %}
{% set folded = 'lower(' ~ composed(unpadded) ~ ')' %}

-- A blank stands for every topic, or for the topic alone.
with mentions as (
    {% for table, candidate in naming.items() %}
        select
            '{{ table }}' as input_table, coalesce(topic_id, '') as topic_id,
            coalesce({{ candidate or 'null' }}, '') as candidate_id, count(*) as given
        from {{ input(table) }} as given_rows
        group by topic_id{{ ', ' ~ candidate if candidate }}
        union all
    {% endfor %}
    select 'gains', topic_id, candidate_id, 1 from {{ ref('rankpack', 'stg_gains') }}
    where version = 'base' and exists (select 1 from {{ ref('rankpack', 'unmatched_runs') }})
),

pairs as (
    select topic_id, candidate_id from {{ ref('rankpack', 'stg_runs') }}
    union all
    select topic_id, candidate_id from {{ ref('rankpack', 'made_runs') }}
    union all
    select topic_id, candidate_id from {{ input('contexts') }} as logged
),

-- Whatever a row may name: a pair, a candidate in any topic, or a topic. Only the kinds in use.
listed as (
    select topic_id, candidate_id from pairs
    where exists (select 1 from mentions where mentions.topic_id != '' and mentions.candidate_id != '')
    union all
    select '', candidate_id from pairs
    where exists (select 1 from mentions where mentions.topic_id = '')
    union all
    select distinct topic_id, '' from {{ ref('rankpack', 'stg_runs') }}
    union all
    select distinct topic_id, '' from {{ ref('rankpack', 'stg_gains') }}
),

unmatched as (
    select * from mentions
    where not exists (
        select 1 from listed where listed.topic_id = mentions.topic_id and listed.candidate_id = mentions.candidate_id
    )
),

-- An id is a near miss if it differs only in case, zeros or Unicode form from one that has no row of its own.
near as (
    select
        unmatched.input_table, unmatched.topic_id, unmatched.candidate_id,
        min(if(unmatched.candidate_id = listed.candidate_id, listed.topic_id, listed.candidate_id)) as meant,
        min(if(unmatched.candidate_id = listed.candidate_id, unmatched.topic_id, unmatched.candidate_id)) as typed
    from unmatched
    inner join listed
        on
            {{ folded.format('unmatched.topic_id') }} = {{ folded.format('listed.topic_id') }}
            and {{ folded.format('unmatched.candidate_id') }} = {{ folded.format('listed.candidate_id') }}
            and (unmatched.topic_id = '') = (listed.topic_id = '') and (unmatched.candidate_id = '') = (listed.candidate_id = '')
    where not exists (
        select 1 from mentions
        where
            mentions.input_table = unmatched.input_table and mentions.topic_id = listed.topic_id
            and mentions.candidate_id = listed.candidate_id
    )
    group by unmatched.input_table, unmatched.topic_id, unmatched.candidate_id
),

counts as (
    select
        unmatched.input_table,
        cast(sum(unmatched.given) as bigint) as unmatched,
        min(concat_ws(
            ', ', 'topic_id ' || nullif(unmatched.topic_id, ''), 'candidate_id ' || nullif(unmatched.candidate_id, '')
        )) as example,
        count(near.meant) as near_misses,
        min(near.typed || ' where a run has ' || near.meant) as near_miss,
        count(gains.topic_id) > 0 as some_are_judged
    from unmatched
    left join near
        on
            unmatched.input_table = near.input_table and unmatched.topic_id = near.topic_id
            and unmatched.candidate_id = near.candidate_id
    left join {{ ref('rankpack', 'stg_gains') }} as gains
        on unmatched.topic_id = gains.topic_id and unmatched.candidate_id = gains.candidate_id and gains.version = 'base'
    group by unmatched.input_table
),

totals as (
    select input_table, cast(sum(given) as bigint) as given from mentions group by input_table
)

select
    counts.input_table, totals.given, counts.unmatched, counts.example, counts.near_misses, counts.near_miss,
    -- Supports of judged passages that were never retrieved are a result, not a slip.
    counts.unmatched = totals.given and counts.input_table not in ('gains', 'exclusions')
    and (counts.near_misses > 0 or counts.input_table != 'supports' or not counts.some_are_judged) as is_unusable,
    'In ' || counts.input_table || ', no run lists ' || cast(counts.unmatched as string) || ' of '
    || {{ counted('totals.given', 'row') }} || ', such as ' || counts.example || '.'
    || coalesce(
        ' But for case, leading zeros or Unicode form, ' || {{ counted('counts.near_misses', 'id') }}
        || ' would match: it has ' || counts.near_miss || '.',
        ' That is to be expected of what was never retrieved; if it was, check its id.'
    ) as sentence
from counts
inner join totals on counts.input_table = totals.input_table
