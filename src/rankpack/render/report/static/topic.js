// One topic, with a comparison's arms side by side.
const detailByTopic = new Map(details);

function unpack(parts) {
  return Object.fromEntries(Object.entries(about.columns).map(([name, columns], part) => [
    name, parts[part].map((row) => Object.fromEntries(columns.map((column, place) => [column, row[place]]))),
  ]));
}

/** What lost a claim or a passage, or else how far it was seen to get. */
function stage({ first_loss, lost_by }, { reordered }) {
  if (lost_by) {
    const displaced = reordered && lost_by === "budget" && first_loss === "ordering_loss";
    return [el("span.lost", "✕ ", words(lost_by)), displaced && ", behind a passage of lower gain"];
  }
  const lead = first_loss === "packing_unknown" ? `In the top ${about.k} ` : "✓ Packed ";
  return [lead, el(about.unknown.includes(first_loss) ? "span.tag.unobserved" : "span.tag.observed", words(first_loss))];
}

/** Where a passage stood, and what the packer did with it. */
function fate(row) {
  const packing = row.position == null ? row.reason && words(row.reason).toLowerCase() : caveat(row);
  return [row.rank != null && `rank ${row.rank}`, packing].filter(Boolean).join("; ");
}

function passageCell(arms, topic, { candidate_id, gain }) {
  const versions = arms.map((arm) => arm.candidates_version);
  const text = topic.excerpts.find((row) => row.candidate_id === candidate_id && versions.includes(row.version));
  return [el("b", candidate_id), gain == null ? [" ", absent("unjudged")] : `, gain ${gain}`, text && el("small.excerpt", text.excerpt)];
}

/** Where the arms part ways comes first. */
const differs = (rows) => new Set(rows.map((row) => row?.lost_by ?? row?.first_loss ?? null)).size > 1;
const distinct = (rows, key) => [...new Map(rows.map((row) => [row[key], row])).values()];

/** Whether a context that covers more within the same budget has this claim. */
function inBestContext({ arm_id, evidence_id }, topic) {
  const ceiling = topic.ceilings.find((row) => row.arm_id === arm_id);
  return ceiling?.lost_by_rule > 0 && topic.passages.some((row) =>
    row.arm_id === arm_id && ceiling.best_candidates.includes(row.candidate_id) && row.claims?.includes(evidence_id));
}

function claimTrace(subject, arms, topic) {
  const versions = arms.map((arm) => arm.claims_version);
  const claims = distinct(topic.claims.filter((claim) => versions.includes(claim.version)), "claim_id");
  if (!claims.length) return null;
  const traced = claims.map((claim) => ({
    claim,
    traces: arms.map((arm) => topic.traces.find((row) => row.arm_id === arm.arm_id && row.evidence_id === claim.claim_id)),
  })).sort((a, b) => differs(b.traces) - differs(a.traces));
  const rows = traced.map(({ claim, traces }) => [
    [el("b", claim.claim_id), claim.mandatory && [" ", el("span.tag", "mandatory")],
      claim.weight !== 1 && ` (weight ${claim.weight})`, claim.text && el("small.excerpt", claim.text)],
    ...traces.map((trace) => {
      if (!trace) return "–";
      const source = topic.passages.find((row) => row.arm_id === trace.arm_id && row.candidate_id === trace.candidate_id);
      const avoidable = trace.lost_by === "budget" && inBestContext(trace, topic) && ", though a better choice would hold it";
      return [stage(trace, subject), avoidable, trace.candidate_id != null && el("small", `in ${trace.candidate_id}`, source && ` (${fate(source)})`)];
    }),
  ]);
  return [el("h4", "Claims: covered, or where first lost"), grid("table.text.trace", "Claims", ["Claim", ...names(arms)], rows)];
}

function passageTrace(subject, arms, topic) {
  const byArm = arms.map((arm) => new Map(
    topic.passages.filter((row) => row.arm_id === arm.arm_id).map((row) => [row.candidate_id, row])));
  const sameLabels = arms.every((arm) => arm.labels_version === arms[0].labels_version);
  const best = (rows) => Math.min(...rows.map((row) => row?.rank ?? Number.MAX_VALUE));
  const traced = distinct(byArm.flatMap((rows) => [...rows.values()]), "candidate_id")
    .map((passage) => ({ passage, rows: byArm.map((rows) => rows.get(passage.candidate_id)) }))
    .filter(({ rows }) => rows.some((row) => row?.first_loss || row?.position || best([row]) <= about.k))
    // On the same labels, evidence that only one arm lists is there for another comparison.
    .filter(({ rows }) => !sameLabels || rows.every(Boolean) || !rows.some((row) => row?.first_loss))
    .map((each) => ({ ...each, parted: differs(each.rows) }))
    .sort((a, b) => b.parted - a.parted || b.passage.gain - a.passage.gain || best(a.rows) - best(b.rows));
  const lines = traced.map(({ passage, rows }) => [
    passageCell(arms, topic, passage),
    ...rows.map((row) => !row ? el("span.note", `Not in the top ${about.k}`) : [
      row.first_loss ? stage(row, subject) : [row.gain == null ? "Unjudged" : "Not relevant", row.position && ", but packed"],
      el("small", fate(row)),
    ]),
  ]);
  const cut = byArm.some((rows) => rows.size < rows.values().next().value?.passages);
  return lines.length > 0 && [
    el("h4", "Passages: where each was first lost"),
    grid("table.text.trace", "Passages", ["Passage", ...names(arms)], lines, 8),
    cut && el("p.note", "This topic has more passages than fit here. The SQL below gives those of lowest gain too."),
  ];
}

function findings(arms, topic) {
  const row = (name, rows, key, say) => [
    [words(name), name in about.diagnoses && el("small", about.diagnoses[name])],
    ...arms.map((arm) => say(rows.find((each) => each.arm_id === arm.arm_id && each[key] === name))),
  ];
  const diagnoses = Object.keys(about.diagnoses).map((name) => row(name, topic.diagnoses, "diagnosis", (found) => found && [
    found.status === "yes" ? el("b", "Yes", found.size != null && `, by ${number(found.size)}`) : found.status === "no" ? "No" : absent("not assessable"),
    found.status !== "no" && el("small", found.evidence),
  ]));
  const citations = distinct(topic.citations, "question").map(({ question }) => row(question, topic.citations, "question",
    (found) => (found && found.answer !== "unknown" ? `${words(found.answer)}: ${found.met} of ${found.examined}` : absent("unknown"))));
  return [
    el("h4", "Diagnoses ", el("small", `amounts are in ${about.primary}`)),
    grid("table.text.trace", "Diagnoses", ["Question", ...names(arms)], [...diagnoses, ...citations]),
  ];
}

/** An invalid comparison says so in every topic, with the causes from its card. */
function invalidity(subject, failsHere) {
  return el("div.warning",
    el("strong", "This comparison is invalid"),
    failsHere ? "The proof fails in this topic" : "The proof fails in other topics", ", so no difference is reported.",
    [...byId(`causes-${subject.no}`).children].map((cause) => cause.cloneNode(true)));
}

function violations(subject, topic) {
  const rows = topic.violations.filter((row) => row.comparison_id === subject.comparison).map((row) => [
    about.factors[row.check_name], row.candidate_id ?? "–", row.field, row.baseline_value ?? "absent", row.treatment_value ?? "absent",
  ]);
  return rows.length > 0 && [
    el("h4", "The proof fails here ", el("small", "the first rows that differ")),
    grid("table.text", "Violations", ["Check", "Candidate", "Field", ...subject.arms], rows),
  ];
}

function queries(id) {
  const tables = ["topic_scores", "rank_changes", "packing_ledger", "stage_trace", "topic_diagnoses", "proof_violations"];
  const where = `where topic_id = '${id.replaceAll("'", "''")}' and branch is null;`;
  return el("pre", tables.map((name) => `select * from ${name} ${where}`).join("\n"));
}

const names = (arms) => arms.map((arm) => arm.arm_id);

function topicDetail(subject, id) {
  if (!detailByTopic.has(id)) {
    return [el("p", "This topic’s passages are not in this file. Ask results.duckdb:"), queries(id)];
  }
  const topic = unpack(detailByTopic.get(id));
  const arms = subject.arms.map((arm) => armById.get(arm)).filter((arm) => arm.scored);
  const sides = (show) => el("div.sides", arms.map((arm) => el("div", el("h5", arm.arm_id), show(arm, topic))));
  return [
    violations(subject, topic),
    arms.length > 0 && [
      claimTrace(subject, arms, topic),
      rankMovement(subject, arms, topic),
      arms.some((arm) => arm.packs) && [
        el("h4", "Budget and ledger ", el("small", "packed passages, the first ten rejected, and rejected evidence")), sides(ledger)],
      passageTrace(subject, arms, topic),
      el("h4", "DCG, position by position"), byId("dcg-reading").content.cloneNode(true), sides(dcgSteps),
      findings(arms, topic),
    ],
    el("details", el("summary", "SQL for every row of this topic"), queries(id)),
  ];
}
