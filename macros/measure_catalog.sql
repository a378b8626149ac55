{#- Every ranking measure, as data. The name parser, the report and docs/measures.md all read this.

    A family names the model that computes it and the parameters that it takes. `aliases` are other
    tools' names, each with the parameters that it presets. A number after the name is the cutoff,
    unless `number` says otherwise. `trec` and `trec_cut` are trec_eval's names without and with one.
    `absent` are other tools' names for measures that are not here. To the families in `blind_to_zeros`
    a label of 0 is the same as none, so where only they are asked for, such labels are never ranked.
-#}
{% macro measure_catalog() %}
{% set number = '[0-9]{1,9}([.][0-9]*)?|[.][0-9]+' %}
{% set share = '0([.][0-9]*)?|[.][0-9]+' %}
{% set pair = '-?(' ~ number ~ '):-?(' ~ number ~ ')' %}
{% set catalog %}
parameters:
  cutoff: {type: bigint, pattern: "[1-9][0-9]{0,8}", expects: "a whole number from 1 up"}
  rel: {type: double, pattern: "{{ number }}", expects: "a number from 0 up"}
  judged_only: {type: boolean, pattern: "True|False|true|false", expects: "True or False"}
  dcg: {type: string, pattern: "log2|exp-log2", expects: "'log2' or 'exp-log2'"}
  gains: {type: string, pattern: "[{]{{ pair }}(,{{ pair }})*[}]", expects: "a map such as {0:0,1:1,2:3}"}
  recall: {type: double, pattern: "{{ share }}|1([.]0*)?", expects: "a number from 0 to 1"}
  p: {type: double, pattern: "{{ share }}", expects: "a number from 0 to below 1"}
  alpha: {type: double, pattern: "{{ share }}|1([.]0*)?", expects: "a number from 0 to 1"}
  beta: {type: double, pattern: "{{ number }}", expects: "a number from 0 up"}
  max_rel: {type: double, pattern: "[1-9][0-9]?", expects: "a whole number from 1 to 99"}

{% set cuts = [5, 10, 15, 20, 30, 100, 200, 500, 1000] %}
{% set levels %}{% for tenth in range(11) %} iprec_at_recall_{{ '%.2f' % (tenth / 10) }}{% endfor %}{% endset %}
groups:
  default: "nDCG@10 nDCG(dcg='exp-log2')@10 RR AP R@10 R@100 Judged@10"
  official: num_q num_ret num_rel num_rel_ret map gm_map Rprec bpref recip_rank{{ levels }} P_{{ cuts | join(' P_') }}
  set: num_q num_ret num_rel num_rel_ret utility set_P set_relative_P set_recall set_map set_F
  iprec_at_recall: {{ levels }}
  success: success_1 success_5 success_10
{% for name in ['P', 'recall', 'ndcg_cut', 'map_cut', 'relative_P'] %}
  {{ name }}: {{ name }}_{{ cuts | join(' ' ~ name ~ '_') }}
{% endfor %}

absent:
  trec_eval: >-
    all_trec G binG ndcg_rel Rndcg Rprec_mult 11pt_avg gm_bpref unj num_nonrel_judged_ret relstring yaap
    prefs all_prefs qrels_jg map_avgjg P_avgjg
  ir_measures: Compat BPM INST INSQ NERR8 NERR9 NERR10 NERR11 SDCG NRBP nNRBP nERR_IA AP_IA P_IA alpha_DCG
  ndeval: nERR-IA MAP-IA P-IA alpha-DCG

blind_to_zeros: >-
  nDCG DCG AP GMAP RR P R R_cap F1 Rprec Success Hits IPrec SetP SetR SetF SetAP Utility NumQ NumRet NumRel NumRelRet ERR RBP

families:
  nDCG:
    model: measure_dcg
    parameters: [cutoff, dcg, gains, rel, judged_only]
    follows_settings: false
    defaults: dcg=log2
    aliases: {NDCG: "", ndcg: "", ndcg_cut: "", ndcg_burges: dcg=exp-log2}
    trec: ndcg
    trec_cut: ndcg_cut
    formula: DCG / DCG of all the topic's judgments in order of gain
    reading: How close the order comes to the best order of everything judged.
    convention: discount log2(rank + 1)
    blind_spot: Two passages that say the same thing both earn full gain. It is not answer quality.
    peers: >-
      trec_eval and ranx's ndcg use linear gain; gdeval and ranx's ndcg_burges use 2^g - 1. gdeval drops
      topics with nothing relevant, which score 0 here. trec_eval takes whole gains only. As in ranx, a gain
      below rel counts as 0.
  DCG:
    model: measure_dcg
    parameters: [cutoff, dcg, gains, rel, judged_only]
    follows_settings: false
    defaults: dcg=log2
    aliases: {dcg: "", dcg_burges: dcg=exp-log2}
    formula: sum of gain / log2(rank + 1), with a negative gain as 0
    reading: The gain that a reader collects, counting less the further down it lies.
    convention: discount log2(rank + 1)
    blind_spot: Topics with many relevant passages outweigh the rest in the mean.
    peers: ranx has it as dcg and dcg_burges; trec_eval does not print it.
  AP:
    model: measure_precision
    parameters: [cutoff, rel, judged_only]
    aliases: {MAP: "", map: "", map_cut: ""}
    trec: map
    trec_cut: map_cut
    formula: sum of the precision at each relevant rank / all relevant
    reading: How early all the relevant passages come.
    convention: divided by all relevant judgments
    blind_spot: Grades count alike, and a cutoff below the number of relevant passages caps it under 1.
    peers: Some recommender libraries divide by the cutoff where that is smaller; trec_eval does not.
  GMAP:
    model: measure_precision
    parameters: [cutoff, rel, judged_only]
    summary: geometric
    aliases: {gm_map: ""}
    trec: gm_map
    formula: geometric mean over topics of max(AP, 0.00001)
    reading: AP, with the hardest topics counting most.
    convention: geometric mean over topics
    blind_spot: A topic at 0 moves it by an amount that only the floor decides.
    peers: trec_eval prints no value per topic; here a topic's value is its AP.
  RR:
    model: measure_precision
    parameters: [cutoff, rel, judged_only]
    aliases: {MRR: "", mrr: "", recip_rank: ""}
    trec: recip_rank
    formula: 1 / rank of the first relevant passage, or 0
    reading: How soon the first relevant passage comes.
    convention: first relevant passage only
    blind_spot: Everything after the first hit.
    peers: With a cutoff, ir_measures breaks ties by id ascending; ranx keeps the file's order.
  P:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    aliases: {Precision: "", precision: ""}
    trec: set_P
    trec_cut: P
    formula: relevant in the top k / k
    reading: The share of the top k places that hold something relevant.
    convention: divided by the cutoff, even for a shorter list
    blind_spot: Order inside the top k, and grades.
    peers: A bare P is trec_eval's list of cutoffs; a bare precision is ranx's, over the whole pool.
  R:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    aliases: {Recall: "", recall: ""}
    trec: set_recall
    trec_cut: recall
    formula: relevant in the top k / all relevant
    reading: The share of the known relevant passages that the top k holds.
    convention: divided by all relevant judgments
    blind_spot: Order inside the top k. At the pool's depth no reranker can change it.
    peers: A bare recall is trec_eval's list of cutoffs; ranx's bare recall is SetR.
  R_cap:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    aliases: {r_cap: "", recall_cap: "", relative_P: "", set_relative_P: ""}
    trec: set_relative_P
    trec_cut: relative_P
    formula: relevant in the top k / min(k, all relevant)
    reading: The share of the relevant passages that the top k holds, of as many as it could.
    convention: divided by the cutoff or by all relevant judgments, whichever is less
    blind_spot: It is precision in some topics and recall in others.
    peers: BEIR's capped recall, and trec_eval's relative_P.
  F1:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    aliases: {f1: ""}
    formula: 2 P R / (P + R), both at k
    reading: Precision and recall in one number, pulled toward the lower.
    convention: harmonic mean of P and R
    blind_spot: Which of the two moved.
    peers: As ranx's f1; trec_eval has it for the whole list only, as set_F.
  Rprec:
    model: measure_precision
    parameters: [rel, judged_only]
    aliases: {RPrec: "", r-precision: ""}
    trec: Rprec
    formula: relevant in the top R / R, where R is all relevant
    reading: Precision at the depth where a perfect list would end.
    convention: cut at the number of relevant judgments
    blind_spot: Order inside the top R.
    peers: No known difference.
  Success:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    aliases: {success: "", hit_rate: "", Accuracy: "", accuracy: "", Hit: "", hit: ""}
    trec_cut: success
    formula: 1 if the top k holds a relevant passage, else 0
    reading: Whether anything relevant was found.
    convention: any relevant passage
    blind_spot: How many, and where.
    peers: >-
      ranx calls it hit_rate, BEIR and sentence-transformers Accuracy, and question-answering papers often
      recall. ir_measures' Accuracy is another measure.
  Hits:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    aliases: {hits: ""}
    formula: relevant in the top k
    reading: How many relevant passages were found.
    convention: a count, averaged over topics
    blind_spot: How many there were to find.
    peers: As ranx's hits. NumRelRet is the same count, summed.
  Bpref:
    model: measure_incomplete
    parameters: [rel, judged_only]
    aliases: {BPref: "", bpref: ""}
    trec: bpref
    formula: sum over relevant found of (1 - min(non-relevant above it, R) / min(R, N)) / R
    reading: How seldom a judged non-relevant passage outranks a relevant one.
    convention: judged passages only; a negative gain is unjudged
    blind_spot: Unjudged passages cost nothing, however many come first.
    peers: As trec_eval, where R and N count the topic's relevant and non-relevant judgments.
  infAP:
    model: measure_incomplete
    parameters: [rel, judged_only]
    trec: infAP
    formula: AP, with the precision above each hit estimated from the judged passages there
    reading: An estimate of AP when only a random sample of the pool was judged.
    convention: a negative gain is pooled but unjudged
    blind_spot: It is biased unless the judged passages are a uniform sample.
    peers: As trec_eval, with its smoothing of 0.00001.
  IPrec:
    model: measure_precision
    parameters: [recall, rel, judged_only]
    number: recall
    aliases: {iprec_at_recall: ""}
    trec_cut: iprec_at_recall
    formula: highest precision at any rank that reaches the recall level
    reading: One point of the precision-recall curve.
    convention: level rounded to a whole number of relevant passages
    blind_spot: With few relevant passages, many levels are the same point.
    peers: As trec_eval 10. Version 9, pytrec_eval and ir_measures round the level up, and can be lower.
  SetP:
    model: measure_counts
    parameters: [rel, judged_only]
    aliases: {set_P: ""}
    trec: set_P
    formula: relevant retrieved / retrieved
    reading: The share of the pool that is relevant.
    convention: order ignored
    blind_spot: Order.
    peers: No known difference.
  SetR:
    model: measure_counts
    parameters: [rel, judged_only]
    aliases: {set_recall: ""}
    trec: set_recall
    formula: relevant retrieved / all relevant
    reading: The share of the known relevant passages that the pool holds.
    convention: order ignored
    blind_spot: Order.
    peers: No known difference.
  SetF:
    model: measure_counts
    parameters: [beta, rel, judged_only]
    number: beta
    defaults: beta=1
    aliases: {set_F: ""}
    trec: set_F
    formula: (beta + 1) SetP SetR / (SetR + beta SetP)
    reading: The pool's precision and recall in one number.
    convention: order ignored
    blind_spot: Order, and which of the two moved.
    peers: As in trec_eval, beta is not squared.
  SetAP:
    model: measure_counts
    parameters: [rel, judged_only]
    aliases: {set_map: ""}
    trec: set_map
    formula: SetP times SetR
    reading: AP for a pool that has no order.
    convention: order ignored
    blind_spot: Order, and which of the two moved.
    peers: No known difference.
  Utility:
    model: measure_counts
    parameters: [rel, judged_only]
    aliases: {utility: ""}
    trec: utility
    formula: relevant retrieved - others retrieved
    reading: What the pool is worth if a miss costs as much as a hit earns.
    convention: order ignored
    blind_spot: Recall. To retrieve nothing often scores best.
    peers: As trec_eval with its default weights, which cannot be changed here.
  NumQ:
    model: measure_counts
    parameters: []
    summary: sum
    aliases: {num_q: ""}
    trec: num_q
    formula: 1 for each topic
    reading: How many topics were scored.
    convention: summed over topics
    blind_spot: Whether the run answered them.
    peers: As trec_eval -c. Without -c, trec_eval counts only the topics that the run has.
  NumRet:
    model: measure_counts
    parameters: [rel, judged_only]
    follows_settings: false
    summary: sum
    aliases: {num_ret: ""}
    trec: num_ret
    formula: passages in the pool
    reading: How many passages were retrieved.
    convention: summed over topics
    blind_spot: Their worth.
    peers: As in ir_measures, NumRet(rel=n) is NumRelRet.
  NumRel:
    model: measure_counts
    parameters: [rel]
    summary: sum
    aliases: {num_rel: ""}
    trec: num_rel
    formula: relevant judgments
    reading: How many relevant passages are known.
    convention: summed over topics
    blind_spot: Relevant passages that nobody judged.
    peers: With -c, trec_eval's total ignores -l and counts every gain above 0.
  NumRelRet:
    model: measure_counts
    parameters: [cutoff, rel, judged_only]
    summary: sum
    aliases: {num_rel_ret: ""}
    trec: num_rel_ret
    formula: relevant passages in the pool
    reading: How many relevant passages were retrieved.
    convention: summed over topics
    blind_spot: Order.
    peers: No known difference.
  Judged:
    model: measure_counts
    parameters: [cutoff]
    formula: judged in the top k / min(k, retrieved)
    reading: How much of the top k the labels can speak for.
    convention: any judgment counts, a negative one too
    blind_spot: It describes the labels, not the ranking.
    peers: >-
      As ir_measures, which breaks ties by id ascending. trec_eval's unj counts the unjudged, a negative
      gain among them, and always divides by k.
  Hole:
    model: measure_hole
    parameters: [cutoff]
    aliases: {hole: ""}
    formula: passages in the top k that no topic judged / k
    reading: How much of the top k no assessor saw. Less is better.
    convention: a judgment for any scored topic counts
    blind_spot: A passage that only another topic judged. Judged counts that one as unjudged.
    peers: As BEIR, which keeps tied scores in the order given.
  ERR:
    model: measure_err
    parameters: [cutoff, max_rel, judged_only]
    defaults: max_rel=4
    aliases: {err: ""}
    formula: sum of P(stop at this rank) / rank, where a passage stops the reader with chance (2^g - 1) / 2^max_rel
    reading: The expected reciprocal of the rank at which a reader is satisfied.
    convention: cascade model
    blind_spot: After one top-grade passage, almost nothing counts.
    peers: gdeval fixes the top grade at 4, and drops topics with nothing relevant.
  RBP:
    model: measure_rbp
    parameters: [cutoff, p, rel, judged_only]
    follows_settings: false
    defaults: p=0.8
    aliases: {rbp: p=0.9}
    trec: rbp
    formula: (1 - p) times the sum of gain * p^(rank - 1)
    reading: The gain per passage read, for a reader who goes on with chance p.
    convention: gains scaled to the topic's highest, or binary where rel is set
    blind_spot: Recall. Read it beside its residual.
    peers: >-
      RBP has ir_measures' p of 0.8, and rbp has trec_eval's 0.9. As in ranx, rbp.95 and rbp@95 have
      p = 0.95. ranx does not scale gains, so it agrees
      only where none is above 1.
  RBP_resid:
    model: measure_rbp
    parameters: [cutoff, p, judged_only]
    defaults: p=0.8
    aliases: {rbp_resid: p=0.9}
    trec: rbp_resid
    formula: 1 - (1 - p) times the sum of p^(rank - 1) over judged ranks
    reading: How far RBP could rise if every unjudged passage had the top gain.
    convention: a negative gain is unjudged
    blind_spot: As in trec_eval it is 0 for a fully judged list, however short.
    peers: As trec_eval 10.
  alpha_nDCG:
    model: measure_diversity
    parameters: [cutoff, alpha, judged_only]
    defaults: alpha=0.5
    aliases: {α_nDCG: "", alpha-nDCG: ""}
    formula: nDCG in which a claim already seen n times earns (1 - alpha)^n
    reading: How early the list covers different claims.
    convention: claims unweighted; greedy ideal
    blind_spot: The ideal is greedy, not optimal, so a value can pass 1.
    peers: As ndeval, which stops at rank 20. pyndeval breaks tied scores by id ascending.
  ERR_IA:
    model: measure_diversity
    parameters: [cutoff, judged_only]
    aliases: {ERR-IA: ""}
    formula: mean over claims of the sum of 0.5^n / rank at the claim's nth repeat, over the most that sum can be
    reading: How soon a reader with any one of the needs is satisfied.
    convention: claims unweighted
    blind_spot: Few topics can reach 1.
    peers: As ndeval, except at cutoff 1, where ndeval does not divide by the number of subtopics.
  StRecall:
    model: measure_diversity
    parameters: [cutoff, judged_only]
    aliases: {strec: ""}
    formula: claims supported in the top k / claims that anything supports
    reading: The share of the claims that the top k covers.
    convention: claims unweighted
    blind_spot: What the passages cost. Coverage counts the budget.
    peers: As ndeval's strec.
{% endset %}
{{ return(fromyaml(catalog)) }}
{% endmacro %}


{#- Every name that a family answers to, as (name, family, presets, what a number after it is). -#}
{% macro measure_spellings() %}
{% set spellings = [] %}
{% for family, spec in measure_catalog().families.items() %}
    {% for name, presets in [(family, '')] + spec.get('aliases', {}).items() | list %}
        {% do spellings.append((name, family, presets, spec.get('number', 'cutoff'))) %}
    {% endfor %}
{% endfor %}
{{ return(spellings) }}
{% endmacro %}
