-- One row per measure, of rankings or of contexts, with how to read it. `better` is 1 where higher
-- is better, -1 where lower is, and 0 where neither is.
select
    measure, measure_no, 'ranking' as kind, if(family in ('Hole', 'RBP_resid'), -1, 1) as better,
    summary, cutoff, rel, dcg, judged_only,
    convention, formula, reading, blind_spot, measure_no <= 8 as in_brief
from {{ ref('rankpack', 'ranking_measures') }}
union all
select
    measure, 1000000 + measure_no, 'context', better, 'mean', null, null, null, false,
    convention, formula, reading, blind_spot, measure in ('Coverage', 'Cost', 'BestCoverage', 'PackedGain')
from {{ rows_of(['measure_no', 'measure', 'better', 'convention', 'formula', 'reading', 'blind_spot'], [
    (1, 'Coverage', 1, 'weighted claims; topics with claims only',
     "weight of claims supported by a packed passage / weight of all the topic's claims",
     'How much of what an answer needs is in the context.',
     'A coverage label is not truth, and a packed claim may go unused.'),
    (2, 'BestCoverage', 1, 'exact optimum within the budget',
     'highest Coverage of any subset of the pool that fits the budget',
     'The most that any rule could have covered.', 'It reads the same labels that it is scored on.'),
    (3, 'PoolCoverage', 1, 'budget aside', 'Coverage of the whole pool',
     'How much the first stage made available.', 'Whether it fits.'),
    (4, 'Adequate', 1, 'topics with a mandatory claim only', '1 if every mandatory claim is covered, else 0',
     'Whether the context holds everything that it must.', 'Claims that are not mandatory.'),
    (5, 'PackedGain', 1, 'unjudged and negative gains count 0', "sum of the packed passages' positive gains",
     'How much relevance was packed.', 'Passages that repeat each other all count.'),
    (6, 'Cost', 0, 'in the unit of costs', 'total cost packed',
     'How much of the budget was used.', 'Neither more nor less is better in itself.'),
    (7, 'Origins', 1, 'a passage with no cluster is its own', 'distinct clusters packed',
     'How many different sources the context draws on.', 'A source count is not independent evidence.'),
    (8, 'RedundantPairs', -1, 'lower is better',
     "packed pairs in one cluster where one's claims are a subset of the other's",
     'How often the context repeats itself.', 'Repeats that the clusters miss.'),
    (9, 'CorroboratingPairs', 1, 'topics with claims only', 'packed pairs from different clusters that share a claim',
     'How often two sources support one claim.', 'Different clusters may still share a source.'),
]) }} as context_measures
