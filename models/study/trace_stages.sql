-- One row per stage at which evidence can first be lost, from nearest to furthest.
select stage_no, stage, reading
from {{ rows_of(['stage_no', 'stage', 'reading'], [
    (1, 'candidate_miss', 'Outside the pool.'),
    (2, 'ordering_loss', 'Lost its place to a passage of lower gain that was ranked above it.'),
    (3, 'below_cutoff', 'Below k, through no fault of the order.'),
    (4, 'packing_unknown', 'In the top k; no packing was observed.'),
    (5, 'packing_exclusion', 'Left out by the packer.'),
    (6, 'use_unknown', 'Packed; its use was not tested.'),
    (7, 'no_effect_alone', 'Left out alone, it changed no claim; another passage may carry the same evidence.'),
    (8, 'citation_unknown', 'Used in the answer; no citations were recorded.'),
    (9, 'not_cited', 'Used in the answer, but not cited.'),
    (10, 'cited', 'Used in the answer, and cited.'),
]) }} as stages
