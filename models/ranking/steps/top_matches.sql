-- One row per compared pair of rankings, version of the gains, declared comparison (0 stands for the
-- branches and the sweeps), topic and candidate in the top k of either arm. In a declared comparison,
-- an unjudged one that an arm ranks better moves a `bound` of the range: `high` if that arm is the
-- treatment, else `low`. That bound's case gives it, and `granted` - 1 others, the `top_gain`.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with comparisons as (
    select distinct
        pair_id, baseline_ranking_id, treatment_ranking_id, baseline_gains_version as gains_version,
        if(branch is null and sweep is null, comparison_no, 0) as comparison_no
    from {{ ref('rankpack', 'study_comparisons') }}
),

pairs as (
    select distinct pair_id, baseline_ranking_id, treatment_ranking_id from comparisons
),

tops as (
    select ranking_id, topic_id, candidate_id from {{ ref('rankpack', 'pools') }}
    where rank <= {{ k() }}
),

ranks as (
    select pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank
    from {{ ref('rankpack', 'pools') }} as pools
    where exists (select 1 from tops where tops.topic_id = pools.topic_id and tops.candidate_id = pools.candidate_id)
),

wanted as (
    {% for side in ['baseline', 'treatment'] %}
        {{ 'union' if not loop.first }}
        select pairs.*, tops.topic_id, tops.candidate_id
        from tops
        inner join pairs on tops.ranking_id = pairs.{{ side }}_ranking_id
    {% endfor %}
),

matched as (
    select
        comparisons.pair_id, comparisons.gains_version, comparisons.comparison_no,
        comparisons.baseline_ranking_id, wanted.topic_id, wanted.candidate_id, gains.gain,
        baseline.rank as baseline_rank,
        treatment.rank as treatment_rank,
        case
            when gains.gain is not null or comparisons.comparison_no = 0 or baseline.rank = treatment.rank then null
            when baseline.rank is null or treatment.rank < baseline.rank then 'high'
            else 'low'
        end as bound
    from wanted
    inner join comparisons on wanted.pair_id = comparisons.pair_id
    {% for side in ['baseline', 'treatment'] %}
        left join ranks as {{ side }}
            on
                wanted.{{ side }}_ranking_id = {{ side }}.ranking_id and wanted.topic_id = {{ side }}.topic_id
                and wanted.candidate_id = {{ side }}.candidate_id
    {% endfor %}
    left join {{ ref('rankpack', 'stg_gains') }} as gains
        on
            comparisons.gains_version = gains.version and wanted.topic_id = gains.topic_id
            and wanted.candidate_id = gains.candidate_id
),

scale as (
    select max(gain) as top_gain from {{ ref('rankpack', 'stg_gains') }} where version = 'base'
)

select *, null as granted, null as top_gain from matched
where bound is null
union all
select matched.*, count(*) over (partition by matched.comparison_no, matched.topic_id, matched.bound), scale.top_gain
from matched
cross join scale
where matched.bound is not null
