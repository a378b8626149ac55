-- One row per compared pair of rankings, version of the gains, declared comparison (0 stands for the
-- branches and the sweeps), topic and candidate in the top k of either arm. In a declared comparison,
-- an unjudged one that an arm ranks better moves a `bound` of the range: `high` if that arm is the
-- treatment, else `low`. That bound's case grants it the top gain.
{{ config(meta={'skip_without': 'study_comparisons'}) }}

with comparisons as (
    select distinct
        pair_id, baseline_ranking_id, treatment_ranking_id, baseline_gains_version as gains_version,
        if(branch is null and sweep is null, comparison_no, 0) as comparison_no
    from {{ ref('rankpack', 'study_comparisons') }}
),

readings as (
    select baseline_ranking_id as ranking_id, gains_version from comparisons
    union distinct
    select treatment_ranking_id, gains_version from comparisons
),

tops as (
    select readings.*, ranked.topic_id, ranked.candidate_id, ranked.rank, gains.gain
    from (select distinct ranking_id, topic_id, candidate_id, rank from {{ ref('rankpack', 'top_ranks') }}) as ranked
    inner join readings on ranked.ranking_id = readings.ranking_id
    left join {{ ref('rankpack', 'stg_gains') }} as gains
        on
            readings.gains_version = gains.version and ranked.topic_id = gains.topic_id
            and ranked.candidate_id = gains.candidate_id
),

ranks as (
    select pools.ranking_id, pools.topic_id, pools.candidate_id, pools.rank
    from {{ ref('rankpack', 'pools') }} as pools
    where exists (select 1 from tops where tops.topic_id = pools.topic_id and tops.candidate_id = pools.candidate_id)
),

-- The baseline's top, then what the treatment's top adds to it.
sides as (
    {% for own, other in [('baseline', 'treatment'), ('treatment', 'baseline')] %}
        select
            comparisons.pair_id, comparisons.gains_version, comparisons.comparison_no, comparisons.baseline_ranking_id,
            tops.topic_id, tops.candidate_id, tops.gain,
            {{ 'tops' if loop.first else 'ranks' }}.rank as baseline_rank,
            {{ 'ranks' if loop.first else 'tops' }}.rank as treatment_rank
        from tops
        inner join comparisons
            on tops.ranking_id = comparisons.{{ own }}_ranking_id and tops.gains_version = comparisons.gains_version
        left join ranks
            on
                comparisons.{{ other }}_ranking_id = ranks.ranking_id and tops.topic_id = ranks.topic_id
                and tops.candidate_id = ranks.candidate_id
        {{ 'union all' if loop.first }}
    {% endfor %}
    where coalesce(ranks.rank > {{ k() }}, true)
)

select
    *,
    case
        when gain is not null or comparison_no = 0 or baseline_rank = treatment_rank then null
        when baseline_rank is null or treatment_rank < baseline_rank then 'high'
        else 'low'
    end as bound
from sides
