-- One row per unusable row in the other inputs.
{% for table in input_contract() if table not in scoring_tables() %}
    {{ row_problems(table) }}
    union all
{% endfor %}
select 'claims', 'topic_id ' || topic_id || ', claim_id ' || claim_id, 'weight is negative', 'Give a weight from 0 up.'
from {{ ref('rankpack', 'stg_claims') }}
where weight < 0 and version = given_in
union all
select distinct 'claims', 'topic_id ' || topic_id, 'more than 1,000 claims in one topic', 'Merge claims, or split the topic.'
from {{ ref('rankpack', 'stg_claims') }}
where claim_no > 1000
{% for table, key, rows in [
    ('supports', 'claim_id', ref('rankpack', 'stg_supports')), ('contexts', 'arm_id', declared('contexts'))
] %}
    union all
    select distinct
        '{{ table }}', 'topic_id ' || topic_id || ', candidate_id ' || candidate_id || ', {{ key }} ' || {{ key }},
        'end_offset is before start_offset', 'Give character offsets into the passage, start first.'
    from {{ rows }}
    where end_offset < start_offset
{% endfor %}
union all
select 'run_cards', 'run_id ' || run_id, 'listed_top is 0', 'Give a number from 1 up, or leave it blank.'
from {{ declared('run_cards') }} as run_cards
where listed_top = 0
union all
select
    'gates', concat_ws(', measure ', 'comparison_id ' || comparison_id, measure), 'the gate sets no limit',
    'Give min_gain, max_topic_loss, max_p, not_worse or margin.'
from {{ declared('gates') }} as gates
where coalesce(min_gain, max_topic_loss, max_p, margin) is null and not coalesce(not_worse, false)
{% for name, test, remedy in [
    ('max_p', 'max_p not between 0 and 1', 'Give a probability from 0 to 1, such as 0.05.'),
    ('margin', 'margin < 0', 'Give the loss that you would accept, from 0 up.'),
] %}
    union all
    select
        'gates', concat_ws(', measure ', 'comparison_id ' || comparison_id, measure), '{{ name }} is ' || {{ number_text(name) }},
        '{{ remedy }}'
    from {{ declared('gates') }} as gates
    where {{ test }}
{% endfor %}
union all
select
    'topics', 'topic_id ' || topic_id, if(weight is null, 'weight is blank, though other topics have one', 'weight is negative'),
    'Give every topic a weight from 0 up, or none.'
from {{ ref('rankpack', 'topic_set') }}
where
    weight < 0
    or (weight is null and exists (select 1 from {{ ref('rankpack', 'topic_set') }} as other where other.weight is not null))
union all
select
    'slices', 'topic_id ' || topic_id || ', dimension slice', 'topics puts it in another slice',
    'Give this dimension another name.'
from {{ topic_slices() }} as slices
where dimension = 'slice'
group by topic_id
having count(*) > 1
union all
select
    'label_cards', 'version ' || version,
    'an audit needs ten or more of the scored topics with no blank left, and this one has '
    || cast(count(if(is_finished, 1, null)) as string),
    'Judge more topics, drawn at random; rankpack annotate --audit draws them.'
from (
    select cards.version, count(gains.gain) = count(*) and count(topics.topic_id) > 0 as is_finished, count(gains.gain) as judged
    from {{ declared('label_cards') }} as cards
    inner join {{ ref('rankpack', 'stg_gains') }} as gains on cards.version = gains.version and cards.version = gains.given_in
    left join {{ ref('rankpack', 'topic_set') }} as topics on gains.topic_id = topics.topic_id
    where cards.role = 'audit' and cards.version != 'base'
    group by cards.version, gains.topic_id
) as audited
group by version
having sum(judged) > 0 and count(if(is_finished, 1, null)) < 10
union all
select 'label_cards', 'version base', 'the base labels cannot be ' || role || ' labels', 'Leave role blank, or name a version.'
from {{ declared('label_cards') }} as label_cards
where version = 'base' and role != 'overlay'
union all
select distinct
    'settings', 'tests',
    'correcting ' || cast(comparisons.family_size as string) || ' comparisons would take the ' || tests.test || ' test '
    || cast(200 * comparisons.family_size as string) || ' resamples, and the limit is 1,000,000',
    'Use the test tukey or t, or split the comparisons into families.'
from {{ ref('rankpack', 'study_comparisons') }} as comparisons
cross join {{ ref('rankpack', 'study_tests') }} as tests
where
    tests.resamples is not null and tests.correction != 'none' and comparisons.family_size > 5000
    and comparisons.branch is null and comparisons.sweep is null
union all
select 'settings', 'resamples', 'resamples is out of range', 'Give a number from 100 to 1,000,000.'
from {{ ref('rankpack', 'stg_settings') }}
where resamples not between 100 and 1000000
union all
select 'settings', null, 'ceiling_seconds is not between 0 and 1,000,000', 'Give the most seconds that the search may take.'
from {{ ref('rankpack', 'stg_settings') }}
where ceiling_seconds not between 0 and 1e6
