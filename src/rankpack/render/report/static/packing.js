// A topic's context: the budget bar, the ledger, and where its claim weight went.
function budgetBar(arm, packed, { passages, cost: used }) {
  const span = Math.max(used, arm.budget ?? 0);
  const limit = arm.budget == null ? "with no budget" : `of ${whole(arm.budget)}`;
  const caption = `${whole(used)} ${limit} ${arm.unit ?? "units"} used; the rule is ${arm.rule}`;
  return el("figure",
    el("svg.budget", { height: 34, role: "img", "aria-label": `${caption}. The table lists each passage.` },
      el("rect.rest", { width: "100%", height: 34 }),
      el("rect.unchanged", { width: percent(used, span), height: 34 }),
      packed.map((row) => [
        el(row.redundant_with == null ? "rect.gain" : "rect.lost_by_rule",
          { x: percent(row.start_offset, span), width: percent(row.cost, span), height: 34 }),
        el("text", { x: percent(row.start_offset + row.cost / 2, span), y: 21, "text-anchor": "middle" },
          [row.candidate_id, String(row.position)].find((label) => row.cost / span > 0.022 * (label.length + 1))),
      ]),
      used > (arm.budget ?? used) &&
        el("line.limit", { x1: percent(arm.budget, span), x2: percent(arm.budget, span), y2: 34 })),
    el("p.note", caption, ".", packed.length < passages && ` ${packed.length} of its ${whole(passages)} passages are shown.`,
      packed.some((row) => row.redundant_with != null) && " The light blocks repeat an origin."));
}

/** How a packed passage differs from one of the pool, packed whole. */
const caveat = (row) => [
  row.rank == null && "from outside the pool",
  row.clip_end != null && `clipped to characters ${row.clip_start ?? 0} to ${row.clip_end}`,
].filter(Boolean).join("; ");

function decision(row) {
  const known = row.cluster_method == null ? "span" : "span.tag.inferred";
  return [
    row.position == null ? words(row.reason) : el("b", `Packed (${row.position})`),
    row.position != null && caveat(row) && el("small", caveat(row)),
    row.redundant_with != null &&
      el("small", el(known, `same origin as ${row.redundant_with}`, row.cluster_method != null && ", inferred")),
  ];
}

function ledger(arm, topic) {
  if (!arm.packs) return el("p.note", absent(), " This arm does not pack.");
  const offered = topic.passages.filter((row) => row.arm_id === arm.arm_id && row.cost != null);
  const packed = offered.filter((row) => row.position != null).sort(ascending("position"));
  const rejected = offered.filter((row) => row.position == null).sort(ascending("rank"));
  const claims = topic.claims.some((claim) => claim.version === arm.claims_version);
  const rows = [...packed, ...rejected].map((row) => [
    row.rank ?? "–", row.candidate_id, gainOf(row), row.cost, claims && (row.claims?.length ? some(row.claims) : "–"), decision(row),
  ]);
  const heads = ["Rank", "Passage", "Gain", "Cost", claims && "Claims", "Decision"];
  const ceiling = topic.ceilings.find((row) => row.arm_id === arm.arm_id);
  const shares = ["coverage", "lost_by_rule", "cannot_fit", "absent_from_pool"];
  return [
    budgetBar(arm, packed, topic.contexts.find((row) => row.arm_id === arm.arm_id) ?? { passages: 0, cost: 0 }),
    grid("table.compact.text", "Ledger", heads, rows, Math.min(packed.length, 20) + 6),
    ceiling && el("p.note",
      shares.map((share) => `${words(share)}: ${number(ceiling[share], 2)}. `),
      ceiling.method === "unproven" ? "The best found is " : "The ceiling is ", number(ceiling.best_coverage, 2),
      ceiling.best_candidates.length > 0 && `, reached by ${ceiling.best_candidates.join(" + ")}`,
      ceiling.method === "unproven" && `; the ceiling may be up to ${number(ceiling.best_coverage_high, 2)}`, "."),
    !claims && el("p.note", "Coverage: ", absent(), " This topic has no claims",
      arm.rule === "redundancy" && ", so redundancy goes by cluster alone", "."),
  ];
}

/** Short ids are spelled out; many or long ones are counted, and open on request. */
const some = (ids) => (ids.join().length > 16
  ? el("details", el("summary.unit", ids.length, ids.length > 1 ? " claims" : " claim"), ids.join(", "))
  : ids.join(", "));
