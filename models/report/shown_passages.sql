-- One row per declared arm, detailed topic and passage worth showing: the first 100 packed, the
-- top k, the first ten rejected, the ones refused as redundant, and the evidence, in that order of need.
with topics as (
    select topic_id, most_passages from {{ ref('rankpack', 'report_topics') }} where detailed
),

arms as (
    select arms.* from {{ ref('rankpack', 'study_arms') }} as arms
    inner join {{ ref('rankpack', 'detailed_arms') }} as detailed on arms.arm_id = detailed.arm_id
    where arms.branch is null
),

decisions as (
    select
        arm_id, topic_id, candidate_id, rank, selected,
        case
            when selected then position <= 100
            else reason = 'redundant' or row_number() over (partition by arm_id, topic_id, selected order by rank) <= 10
        end as is_wanted
    from {{ ref('rankpack', 'packing_ledger') }}
    where branch is null and topic_id in (select topics.topic_id from topics)
),

wanted as (
    select arm_id, topic_id, candidate_id, rank, null as stage, null as lost_by, if(selected, 1, 3) as need from decisions
    where is_wanted
    union all
    select arms.arm_id, ranks.topic_id, ranks.candidate_id, ranks.rank, null, null, if(ranks.rank <= 10, 2, 5)
    from {{ ref('rankpack', 'top_ranks') }} as ranks
    inner join arms on ranks.scoring_id = arms.scoring_id
    where ranks.in_top
    union all
    select arm_id, topic_id, candidate_id, rank, stage, lost_by, 4 from {{ ref('rankpack', 'candidate_stages') }}
),

needed as (
    select
        wanted.arm_id, wanted.topic_id, wanted.candidate_id, labels.gain,
        min(wanted.rank) as rank,
        min(wanted.stage) as stage,
        min(wanted.lost_by) as lost_by,
        count(*) over (partition by wanted.arm_id, wanted.topic_id) as passages,
        min(wanted.need) = 1 or topics.most_passages >= row_number() over (
            partition by wanted.arm_id, wanted.topic_id
            order by min(wanted.need) asc, labels.gain desc nulls last, wanted.candidate_id asc
        ) as has_room
    from wanted
    inner join topics on wanted.topic_id = topics.topic_id
    inner join arms on wanted.arm_id = arms.arm_id
    left join {{ ref('rankpack', 'stg_gains') }} as labels
        on arms.gains_version = labels.version and wanted.topic_id = labels.topic_id and wanted.candidate_id = labels.candidate_id
    group by wanted.arm_id, wanted.topic_id, wanted.candidate_id, labels.gain, topics.most_passages
),

-- Two arms that stand side by side show the same passages.
sides as (
    select arm_id, arm_id as beside from arms
    union
    select baseline, treatment from {{ ref('rankpack', 'report_comparisons') }} where detailed
    union
    select treatment, baseline from {{ ref('rankpack', 'report_comparisons') }} where detailed
),

kept as (
    select distinct sides.beside as arm_id, needed.topic_id, needed.candidate_id
    from needed
    inner join sides on needed.arm_id = sides.arm_id
    where needed.has_room
)

select
    needed.arm_id, needed.topic_id, needed.candidate_id, needed.rank, needed.gain,
    coalesce(ledger.claims, claims.claims) as claims,
    needed.stage as first_loss,
    ledger.cost, ledger.position, ledger.start_offset, ledger.reason, ledger.redundant_with, ledger.origin_cluster,
    clusters.method as cluster_method,
    ledger.clip_start, ledger.clip_end, needed.lost_by, needed.passages
from needed
inner join kept
    on needed.arm_id = kept.arm_id and needed.topic_id = kept.topic_id and needed.candidate_id = kept.candidate_id
inner join arms on needed.arm_id = arms.arm_id
{% for name, (model, theirs, ours) in {
    'ledger': (ref('rankpack', 'packing_ledger'), 'arm_id', 'arm_id'),
    'claims': (ref('rankpack', 'labels'), 'labels_version', 'labels_version'),
    'clusters': (ref('rankpack', 'stg_clusters'), 'version', 'clusters_version'),
}.items() %}
    left join {{ model }} as {{ name }}
        on
            arms.{{ ours }} = {{ name }}.{{ theirs }} and needed.topic_id = {{ name }}.topic_id
            and needed.candidate_id = {{ name }}.candidate_id {{ 'and ledger.branch is null' if name == 'ledger' }}
{% endfor %}
