about: Every context fits its budget, and holds only passages from its pool.
applies_if: from study_arms where packs
# The dearest context of each topic and budget. An observed arm with no budget is held to its own cost.
query: |
  select arg_max(arm_id, (value, arm_id)) as arm_id, topic_id,
    coalesce(budget, max(value)) as budget, max(value) as cost,
    count(*) filter (strays) as contexts_with_a_passage_from_outside
  from topic_scores
  join study_arms using (arm_id)
  left join (
    select distinct arm_id, topic_id, true as strays from context_findings where finding = 'outside_pool'
  ) using (arm_id, topic_id)
  where measure = 'Cost' and study_arms.branch is null
  group by topic_id, study_arms.budget
  order by all
expectations:
  - type: expect_column_pair_values_a_to_be_greater_than_b
    kwargs: {column_A: budget, column_B: cost, or_equal: true}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: contexts_with_a_passage_from_outside, value_set: [0]}
