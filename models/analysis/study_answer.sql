-- One row per sentence of the study's answer: for each measure that comparisons lead with, which of
-- their arms is best, whether that could be chance, and what was not tested.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with verdicts as (
    select
        verdicts.*, conclusions.headline, conclusions.lead_measure, findings.finding,
        findings.delta * measures.better as delta
    from {{ ref('rankpack', 'comparison_verdicts') }} as verdicts
    inner join {{ ref('rankpack', 'conclusions') }} as conclusions on verdicts.comparison_id = conclusions.comparison_id
    left join {{ ref('rankpack', 'findings') }} as findings
        on verdicts.comparison_id = findings.comparison_id and conclusions.lead_measure = findings.measure
    left join {{ ref('rankpack', 'study_measures') }} as measures on findings.measure = measures.measure
    where verdicts.sweep is null
),

study as (
    select count(*) as comparisons from verdicts
),

sides as (
    {% for arm, rival, way in [('treatment', 'baseline', 1), ('baseline', 'treatment', -1)] %}
        {{ 'union all' if not loop.first }}
        select
            comparison_id, comparison_no, lead_measure as measure, finding, {{ arm }} as arm_id, {{ rival }} as rival,
            {{ way }} * delta as ahead_by
        from verdicts
        where finding != 'oracle'
    {% endfor %}
),

-- The arms that a valid comparison leads with this measure on, best first.
fields as (
    select
        board.measure, board.arm_id, board.value, board.place, entries.first_no,
        row_number() over (partition by board.measure order by board.place, arms.arm_no) as seat,
        count(*) over (partition by board.measure) as arms
    from (select measure, arm_id, min(comparison_no) as first_no from sides group by measure, arm_id) as entries
    inner join {{ ref('rankpack', 'leaderboard') }} as board on entries.measure = board.measure and entries.arm_id = board.arm_id
    inner join {{ ref('rankpack', 'study_arms') }} as arms on board.arm_id = arms.arm_id
    where (select study.comparisons from study) > 1
),

shifted as (
    select comparison_id, measure, {{ collect('version') }} as versions from {{ ref('rankpack', 'sensitivity') }}
    where verdict in ('reverses', 'vanishes', 'weakens')
    group by comparison_id, measure
),

doubted as (
    select
        verdicts.comparison_id,
        coalesce(nullif(concat_ws(
            ', and ',
            if(ranges.can_reverse, 'missing labels could reverse it', null),
            'it does not hold under the version ' || {{ in_words('shifted.versions', 'or') }}
        ), ''), 'see the limits of ' || verdicts.comparison_id) as doubt
    from verdicts
    left join {{ ref('rankpack', 'unjudged_ranges') }} as ranges
        on verdicts.comparison_id = ranges.comparison_id and verdicts.lead_measure = ranges.measure
    left join shifted on verdicts.comparison_id = shifted.comparison_id and verdicts.lead_measure = shifted.measure
    where verdicts.comparison_id in (
        select limits.comparison_id from {{ ref('rankpack', 'finding_limits') }} as limits where limits.limit_no <= 1
    )
),

costs as (
    select scores.arm_id, measures.measure, {{ decimal_text('scores.value', '', 1) }} as cost
    from {{ ref('rankpack', 'arm_scores') }} as scores
    inner join {{ ref('rankpack', 'study_measures') }} as measures on scores.measure = 'Cost' and measures.kind = 'context'
),

rivals as (
    select
        best.measure, best.arm_id as best_id, best.value, best.arms, others.arm_id, others.seat,
        least(best.first_no, others.first_no) as first_no,
        ' (by ' || {{ decimal_text('abs(min(sides.ahead_by))') }} || coalesce('; its Cost is ' || min(costs.cost), '')
        || ')' as gap,
        min(doubted.doubt) as doubt,
        case
            when count(sides.finding) = 0 then 'untested'
            when bool_and(sides.finding = 'level') then 'level'
            when not bool_and(sides.finding in ('rose', 'fell')) then 'unclear'
            when not bool_and(sides.ahead_by > 0) then 'behind'
            else if(count(doubted.comparison_id) > 0, 'doubted', 'clear')
        end as standing
    from fields as best
    inner join fields as others on best.measure = others.measure and best.seat = 1 and others.seat > 1
    left join sides on best.measure = sides.measure and best.arm_id = sides.arm_id and others.arm_id = sides.rival
    left join costs on others.arm_id = costs.arm_id and others.measure = costs.measure
    left join doubted on sides.comparison_id = doubted.comparison_id
    group by best.measure, best.arm_id, best.value, best.arms, best.first_no, others.arm_id, others.seat, others.first_no
),

standings as {{ rows_of(['standing_no', 'standing', 'opening', 'link', 'ending'], [
    (1, 'clear', 'It is clearly ahead of ', 'and', '.'),
    (2, 'doubted', 'It is ahead of ', 'and', ', but that is in doubt'),
    (3, 'unclear', 'Its lead over ', 'and', ' could be chance.'),
    (4, 'level', 'In every topic it ties with ', 'and', '.'),
    (5, 'behind', 'The audit puts it behind ', 'and', '.'),
    (6, 'untested', 'It was not tested against ', 'or', '.'),
]) }},

grouped as (
    select
        measure, best_id, value, arms, standing,
        min(first_no) as first_no,
        if(count(*) > 1, '. Against ' || min_by(arm_id, seat) || ', ', ': ') || min_by(doubt, seat) || '.' as doubt,
        {{ each(collect(record(
            seat='seat', name="arm_id || if(standing in ('level', 'untested'), '', gap)"
        )), 'rival', 'rival.name') }} as names
    from rivals
    group by measure, best_id, value, arms, standing
),

worded as (
    select
        grouped.*, standings.standing_no,
        standings.opening || if(standings.link = 'or', {{ in_words('grouped.names', 'or') }}, {{ in_words('grouped.names') }})
        || standings.ending || if(grouped.standing = 'doubted', grouped.doubt, '') as sentence
    from grouped
    inner join standings on grouped.standing = standings.standing
),

tests as (
    select distinct
        findings.measure,
        least(verdicts.baseline, verdicts.treatment) as one,
        greatest(verdicts.baseline, verdicts.treatment) as two
    from {{ ref('rankpack', 'findings') }} as findings
    inner join verdicts on findings.comparison_id = verdicts.comparison_id
),

-- The best of all may be an arm that no comparison names, or only one that leads with another measure.
outsiders as (
    select
        board.measure,
        min_by(
            'The arm ' || board.arm_id || ' scores better still (' || {{ decimal_text('board.value') }}
            || coalesce(', at a mean Cost of ' || costs.cost, '') || case
                when array_contains(board.beats, best.arm_id) then '), and the test puts it ahead.'
                when tests.measure is not null then '), but that could be chance.'
                else '), but no comparison tests that.'
            end,
            {{ record(place='board.place', arm_no='arms.arm_no') }}
        ) as sentence
    from {{ ref('rankpack', 'leaderboard') }} as board
    inner join fields as best on board.measure = best.measure and best.seat = 1 and board.place < best.place
    inner join {{ ref('rankpack', 'study_arms') }} as arms on board.arm_id = arms.arm_id
    left join costs on board.arm_id = costs.arm_id and board.measure = costs.measure
    left join tests
        on
            board.measure = tests.measure and least(board.arm_id, best.arm_id) = tests.one
            and greatest(board.arm_id, best.arm_id) = tests.two
    group by board.measure
),

sentences as (
    select 0 as place, treatment || ' against ' || baseline || ': ' || headline as sentence
    from verdicts
    where (select study.comparisons from study) = 1 and valid
    union all
    select
        -1,
        if(count(*) = 1, 'The comparison ', 'The comparisons ') || {{ in_words(collect('comparison_id')) }}
        || if(count(*) = 1, ' is', ' are') || ' invalid: the proof fails, so no difference is reported.'
    from verdicts
    where not valid
    having count(*) > 0
    union all
    select
        min(worded.first_no),
        'On ' || worded.measure || ', ' || worded.best_id || ' scores '
        || if(measures.better < 0, 'lowest, and so best,', 'highest') || ' of the ' || cast(worded.arms as string)
        || ' arms compared: ' || {{ decimal_text('worded.value') }}
        || coalesce(', at a mean Cost of ' || costs.cost, '') || '. '
        || {{ join_text(each(
            collect(record(place='worded.standing_no', sentence='worded.sentence')), 'one', 'one.sentence'
        ), ' ') }}
        || coalesce(' ' || outsiders.sentence, '')
    from worded
    inner join {{ ref('rankpack', 'study_measures') }} as measures on worded.measure = measures.measure
    left join costs on worded.best_id = costs.arm_id and worded.measure = costs.measure
    left join outsiders on worded.measure = outsiders.measure
    group by worded.measure, worded.best_id, worded.arms, worded.value, costs.cost, outsiders.sentence, measures.better
    union all
    select
        1000000000,
        if(count(*) = 1, 'The arm ', 'The arms ') || {{ in_words(collect('arm_id')) }} || if(
            count(*) = 1,
            ' reads the labels that score it, so it shows a limit, and is no choice to ship.',
            ' read the labels that score them, so they show a limit, and are no choice to ship.'
        )
    from {{ ref('rankpack', 'study_arms') }}
    where
        reads_labels and (select study.comparisons from study) > 1
        and arm_id in (select {{ explode(list_of('verdicts.baseline', 'verdicts.treatment')) }} from verdicts)
    having count(*) > 0
)

select cast(row_number() over (order by place, sentence) as bigint) as sentence_no, sentence
from sentences
