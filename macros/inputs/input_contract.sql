{#- The input tables, declared once: the models, the guards and the Python loader all read this.

    Kinds: id (trimmed text), text (kept as given), word (one of `words`, in any case), flag,
    verdict (a flag as the text true or false, or unknown), number (finite), score (any number but
    NaN), whole (from 0 up), vector (a list of finite numbers), order (the row's place).

    `rivals` are the last words of other columns' names. Where the column itself is absent, one of
    those probably holds it, and to ignore it would change the answer. Those of `row` say
    whether the row counts at all.
-#}
{% macro input_contract(table=none) %}
{% set verdicts = 'label assignment support supports supported entailment entails entailed verdict judgment judgement'
    ~ ' relevance relevant rel grade rating gain score target gold truth match matches correct covered present' %}
{% set offsets = 'start_offset: start begin start_char char_start, end_offset: end stop end_char char_end' %}
{% set contract %}
runs:
  key: [run_id, topic_id, candidate_id]
  required: [run_id, topic_id, candidate_id]
  columns: {run_id: id, topic_id: id, candidate_id: id, score: score, rank: number,
            content_hash: id, gain: number, route: id}
gains:
  key: [version, topic_id, candidate_id]
  required: [topic_id, candidate_id]
  columns: {version: id, topic_id: id, candidate_id: id, gain: number}
  defaults: {version: base}
candidates:
  key: [version, topic_id, candidate_id]
  required: [candidate_id]
  columns: {version: id, topic_id: id, candidate_id: id, text: text, content_hash: id,
            source_id: id, capture_version: id, start_offset: whole, end_offset: whole,
            scored_chars: whole}
  defaults: {version: base}
costs:
  key: [version, topic_id, candidate_id]
  required: [candidate_id, cost]
  columns: {version: id, topic_id: id, candidate_id: id, cost: whole, unit: id}
  defaults: {version: base}
clusters:
  key: [version, topic_id, candidate_id]
  required: [candidate_id]
  columns: {version: id, topic_id: id, candidate_id: id, origin_cluster: id, method: id}
  defaults: {version: base}
embeddings:
  key: [version, topic_id, candidate_id]
  required: [candidate_id, embedding]
  columns: {version: id, topic_id: id, candidate_id: id, embedding: vector}
  defaults: {version: base}
claims:
  key: [version, topic_id, claim_id]
  required: [topic_id, claim_id]
  columns: {version: id, topic_id: id, claim_id: id, weight: number, mandatory: flag, text: text}
  defaults: {version: base, weight: 1, mandatory: false}
  rivals: {weight: weight, mandatory: mandatory importance priority vital required essential optional}
supports:
  key: [version, topic_id, candidate_id, claim_id]
  required: [topic_id, candidate_id, claim_id]
  columns: {version: id, topic_id: id, candidate_id: id, claim_id: id, supported: verdict,
            start_offset: whole, end_offset: whole}
  defaults: {version: base, supported: "true"}
  words: {supported: ["true", "false", unknown]}
  rivals: {supported: {{ verdicts }}, {{ offsets }}}
topics:
  key: [topic_id]
  required: [topic_id]
  columns: {topic_id: id, query: text, slice: id, fold: id, weight: number}
slices:
  key: [topic_id, dimension]
  required: [topic_id, dimension, value]
  columns: {topic_id: id, dimension: id, value: id}
fusions:
  key: [run_id, source]
  required: [run_id, source, method]
  columns: {run_id: id, source: id, method: word, weight: number, depth: whole, k: number}
  defaults: {weight: 1, k: 60}
  words: {method: [rrf, sum, mnz]}
  rivals: {weight: weight alpha, depth: top_k cutoff, k: rrf_k}
exclusions:
  key: [topic_id, candidate_id]
  required: [topic_id, candidate_id]
  columns: {topic_id: id, candidate_id: id}
  rivals: {row: exclude excluded keep}
arms:
  key: [arm_id]
  required: [arm_id, run_id]
  columns: {arm_id: id, run_id: id, depth: whole, version: id, rule: word, budget: whole,
            max_passages: whole, min_score: number, max_similarity: number, mmr_lambda: number,
            score_scale: word, select_version: id, first_stage: id, sweep: id, row_no: order}
  defaults: {version: base}
  words: {rule: {{ packing_rules() | list }}, score_scale: [minmax, raw]}
  rivals: {depth: k top_n cutoff pool_size, rule: packer strategy, budget: budget tokens,
           mmr_lambda: lambda, min_score: threshold, version: labels}
comparisons:
  key: [comparison_id]
  required: [comparison_id, baseline, treatment]
  columns: {comparison_id: id, baseline: id, treatment: id, design: word, family: id,
            row_no: order}
  words: {design: [reranking, packing, budget, system]}
measures:
  key: [measure]
  required: [measure]
  columns: {measure: id, row_no: order}
run_cards:
  key: [run_id]
  required: [run_id]
  columns: {run_id: id, kind: word, model: text, input: text, prompt: text, output_parsing: text,
            determinism: text, score_direction: word, tie_policy: word, listed_top: whole}
  words: {kind: [pointwise, pairwise, listwise, unknown], score_direction: [desc, asc],
          tie_policy: [id_desc, rank]}
  rivals: {score_direction: direction better ascending, tie_policy: ties tie_break}
label_cards:
  key: [version]
  required: []
  columns: {version: id, scale: text, unit: text, assessor_rule: text, adjudication: text,
            unjudged_policy: text, limitations: text, role: word}
  defaults: {version: base}
  words: {role: [overlay, replacement, audit]}
  rivals: {role: role type kind}
contexts:
  key: [arm_id, topic_id, candidate_id]
  required: [arm_id, topic_id, candidate_id, position]
  columns: {arm_id: id, topic_id: id, candidate_id: id, position: whole, cost: whole,
            start_offset: whole, end_offset: whole}
  rivals: {cost: cost tokens, {{ offsets }}, row: included packed kept selected dropped skipped}
answers:
  key: [arm_id, topic_id, repeat, left_out, claim_id]
  required: [arm_id, topic_id]
  columns: {arm_id: id, topic_id: id, repeat: id, left_out: id, claim_id: id}
  defaults: {repeat: "1"}
  rivals: {left_out: removed withheld ablated, repeat: sample trial, row: {{ verdicts }}}
citations:
  key: [arm_id, topic_id, claim_id, candidate_id]
  required: [arm_id, topic_id, claim_id, candidate_id]
  columns: {arm_id: id, topic_id: id, claim_id: id, candidate_id: id, support: word,
            source_fit: word}
  defaults: {support: unresolved, source_fit: unknown}
  words: {support: [full, partial, none, unresolved],
          source_fit: [fit, "yes", "true", "1", unfit, "no", "false", "0", unknown, unresolved]}
  rivals: {support: {{ verdicts }}}
gates:
  key: [comparison_id, measure]
  required: [comparison_id]
  columns: {comparison_id: id, measure: id, min_gain: number, max_topic_loss: number,
            max_p: number, not_worse: flag, margin: number}
  rivals: {measure: metric, max_p: p p_value alpha, margin: tolerance, min_gain: threshold}
settings:
  key: []
  required: []
  columns: {rel: number, judged_only: flag, average_over: word, depth_cut: word, scope: word,
            tests: id, resamples: whole, seed: whole, correction: word, judged_unit: word,
            exclude_own_id: flag, ceiling_seconds: number}
  words: {average_over: [judged, shared], depth_cut: [listed, ranked], scope: [study, scores],
          correction: [holm, bh, none], judged_unit: [candidate, source]}
  rivals: {rel: level threshold, resamples: permutations samples, correction: correction}
column_names:
  key: [name, theirs]
  required: [name, theirs]
  columns: {name: id, theirs: id}
grades:
  key: [word]
  required: [word, gain]
  columns: {word: id, gain: number}
{% endset %}
{#- A build asks for one table hundreds of times, so only its own lines are parsed. #}
{{ return(fromyaml(modules.re.search('(?m)^' ~ table ~ ':\n((?: .*\n)+)', contract)[1] if table else contract)) }}
{% endmacro %}


{% macro sql_type(kind) %}
{{ return({'flag': 'boolean', 'number': 'double', 'score': 'double', 'whole': 'double',
           'order': 'bigint'}.get(kind, 'string')) }}
{% endmacro %}
