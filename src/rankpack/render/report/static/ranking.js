// A topic's order: how passages moved between two arms, and what each position adds to DCG.
function movement({ baseline_rank: from, treatment_rank: to }) {
  if (from == null) return "not in the baseline’s list";
  if (to == null) return "not in the treatment’s list";
  if (from === to) return "stayed";
  const edge = from > about.k ? `, into the top ${about.k}` : to > about.k ? `, out of the top ${about.k}` : "";
  return `${to < from ? "up" : "down"} ${Math.abs(from - to)}${edge}`;
}

function slopeChart(moves, [baseline, treatment]) {
  const deepest = Math.max(...moves.flatMap((move) => [move.baseline_rank, move.treatment_rank]));
  const last = Math.min(about.k, about.mostRanks, deepest);
  const y = (rank) => 12 + 26 * (rank == null || rank > last ? last + 1.5 : rank);
  const label = `Ranks in ${baseline} on the left and ${treatment} on the right. The table says each move in words.`;
  const ticks = Array.from({ length: last + 1 }, (_, place) => place + 1);
  const most = Math.max(...moves.map((move) => move.gain ?? 0), 0);
  return el("figure",
    el("svg", { height: y(null) + 12, role: "img", "aria-label": label },
      el("text", { x: 0, y: 12 }, "Baseline"),
      el("text", { x: "100%", y: 12, "text-anchor": "end" }, "Treatment"),
      ticks.map((rank) => [["14%", "end"], ["86%", "start"]].map(([x, anchor]) =>
        el("text", { x, y: y(rank) + 4, "text-anchor": anchor }, rank > last ? "lower" : rank))),
      moves.map((move) => {
        const [y1, y2] = [y(move.baseline_rank), y(move.treatment_rank)];
        const way = !(move.gain > 0) ? "idle" : y2 > y1 ? "down" : "up";
        const width = move.gain > 0 ? 1.5 + (3 * move.gain) / most : 1;
        return el(`line.move.${way}`, { x1: "18%", x2: "82%", y1, y2, "stroke-width": width });
      })),
    el("p.note", "Each line is a passage of the table. A thicker one has a higher gain."));
}

function rankMovement(subject, arms, topic) {
  const moves = topic.moves
    .filter((move) => move.comparison_id === subject.comparison)
    .sort((a, b) => ascending("treatment_rank")(a, b) || ascending("baseline_rank")(a, b));
  if (!moves.length) return null;
  const heading = el("h4", "Rank movement");
  if (moves.every((move) => move.baseline_rank === move.treatment_rank)) {
    return [heading, el("p.note", `The top ${Math.min(about.k, about.mostRanks)} is the same in both arms.`)];
  }
  const rows = moves.map((move) => [
    passageCell(arms, topic, move), `${move.baseline_rank ?? "–"} → ${move.treatment_rank ?? "–"}`, movement(move),
  ]);
  const table = grid("table.text.trace", "Rank movement", ["Passage", "Rank", "Move"], rows, 20);
  return [heading, el("div.moves", slopeChart(moves, subject.arms), table)];
}

function dcgSteps(arm, topic) {
  const steps = topic.steps.filter((step) => step.arm_id === arm.arm_id).sort(ascending("rank"));
  if (!steps.length) return el("p.note", "The run lists nothing for this topic.");
  const most = Math.max(...topic.steps.map((step) => step.adds));
  const rows = steps.map((step) => [
    step.rank, step.candidate_id, gainOf(step),
    el("span.unit", step.worth ?? "overflow", " ÷ ", number(step.discount, 2)),
    el("span.unit", number(step.adds, 2), el("svg.strip", { height: 8, "aria-hidden": true },
      el("rect.gain", { width: percent(step.adds, most), height: 8 }))),
    number(step.dcg),
  ]);
  return [
    grid("table.compact", "DCG by position", ["Rank", "Passage", "Gain", "Discounted", "Adds", "DCG"], rows),
    about.k > about.mostRanks && el("p.note", `At most the first ${about.mostRanks} of ${about.k} positions.`),
  ];
}
