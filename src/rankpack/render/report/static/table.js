// The topic table and the open topic, drawn from a view: a comparison or an arm, a search, a sort, a page and a topic.
const PAGE = 10;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const topics = listing.topics.map(([id, query, slices], place) => ({
  id, query, slices, place, text: folded([id, query, slices].join(" ")),
}));
const collator = new Intl.Collator("en", { numeric: true });
const series = new Map(listing.series.map((each) => [JSON.stringify([each.kind, each.id, each.measure]), each.cells]));

function cells(...key) {
  const found = series.get(JSON.stringify(key));
  return found && ((topic) => found[topic.place]);
}

function score(arm, measure, topic) {
  if (!armById.get(arm).scored) return absent("not scored");
  return number(cells("score", arm, measure)?.(topic), about.digits[measure]);
}

/** Each column has a heading, a value to sort by and a cell. `lead` ones can sort the worst first. */
function columnsOf(subject) {
  const columns = [{ head: "Topic", value: (topic) => topic.id }];
  if (topics.some((topic) => topic.slices)) columns.push({ head: "Slice", value: (topic) => topic.slices });
  const failed = cells("failed", subject.comparison, "");
  if (failed) {
    const cell = (topic) => (failed(topic) ? el("span.badge.alarm", "✕ fails") : "passes");
    columns.push({ head: "Proof", value: (topic) => (failed(topic) ? 0 : 1), cell, lead: true });
  }
  for (const measure of subject.measures) {
    const moved = cells("delta", subject.comparison, measure);
    const pair = (topic) => subject.arms.map((arm, place) => [place > 0 && (moved ? " → " : " and "), score(arm, measure, topic)]);
    const value = cells("score", subject.arms.at(-1), measure) ?? (() => null);
    columns.push({ head: measure, value, cell: (topic) => el("span.unit", pair(topic)), lead: !moved });
    if (moved) columns.push({ head: "Change", of: measure, value: moved, cell: (topic) => delta(moved(topic), measure), lead: true });
  }
  return columns;
}

/** The topics that hold every word of the search, in any order, case or accent. */
function matching(search, { value }, direction) {
  const wanted = folded(search).split(/\s+/);
  return topics.filter((topic) => wanted.every((word) => topic.text.includes(word))).sort((a, b) => {
    const [left, right] = [value(a), value(b)];
    if (left == null || right == null) return (left == null) - (right == null);
    return direction * (typeof left === "string" ? collator.compare(left, right) : left - right);
  });
}

function heading(column, place, direction) {
  const sort = button([column.head, column.of && el("span.unseen", ` in ${column.of}`)], () => {
    change({ sort: String(place), down: direction > 0 && 1, page: null });
    byId("table").querySelectorAll("th button")[place].focus();
  });
  return el("th", { scope: "col", "aria-sort": !direction ? "none" : direction > 0 ? "ascending" : "descending" }, sort);
}

function opener(topic, view, open) {
  const mark = detailByTopic.size < topics.length && detailByTopic.has(topic.id);
  return [
    el("a", { href: address("topic", { ...view, topic: topic.id }), "aria-current": topic === open }, topic.id),
    mark && el("span", { role: "img", "aria-label": "has passages" }, " ◆"),
    topic.query && el("small", topic.query),
  ];
}

function drawPager(page, found) {
  const [start, end] = [(page - 1) * PAGE, Math.min(page * PAGE, found)];
  byId("count").textContent = found ? `Topics ${start + 1} to ${end} of ${whole(found)}` : "No topic matches";
  for (const [id, turn, stuck] of [["previous", -1, start === 0], ["next", 1, end === found]]) {
    byId(id).setAttribute("aria-disabled", stuck);
    byId(id).onclick = () => stuck || change({ page: page + turn });
  }
}

function drawTopic(subject, columns, id) {
  const topic = topics.find((each) => each.id === id);
  const scores = columns.filter((column) => topic && subject.measures.includes(column.head)).map((column) => {
    const moved = columns.find((each) => each.of === column.head);
    return el("span.pair", el("small", column.head), column.cell(topic), moved && [" (", moved.cell(topic), ")"]);
  });
  byId("topic").replaceChildren(el("div",
    el("h3", `Topic ${id} `, el("small", subject.name)),
    topic?.query && el("p.query", topic.query),
    el("p.scores", scores),
    subject.valid === false && invalidity(subject, topic && cells("failed", subject.comparison, "")?.(topic)),
    topicDetail(subject, id)));
}

let drawn = {};

function draw(view) {
  const named = (each) => (each.comparison == null ? each.arms[0] === view.arm : each.comparison === view.comparison);
  const subject = about.subjects.find(named) ?? about.subjects[0];
  const columns = columnsOf(subject);
  const lead = columns.find((column) => column.lead) ?? columns[0];
  const [sorted, direction] = [columns.find((_, place) => String(place) === view.sort) ?? lead, view.down ? -1 : 1];
  const found = matching(view.search ?? "", sorted, direction);
  const id = view.topic ?? matching("", lead, 1)[0].id;
  const page = Math.max(1, Math.min(parseInt(view.page) || 1, Math.ceil(found.length / PAGE)));
  const open = topics.find((topic) => topic.id === id);
  const rows = found.slice((page - 1) * PAGE, page * PAGE).map((topic) => [
    opener(topic, view, open), ...columns.slice(1).map((column) => (column.cell ?? column.value)(topic)),
  ]);
  const heads = columns.map((column, place) => heading(column, place, column === sorted ? direction : 0));
  byId("view").selectedIndex = about.subjects.indexOf(subject);
  byId("search").value = view.search ?? "";
  byId("table").replaceChildren(grid("table.topics", "Topics", heads, rows, PAGE));
  drawPager(page, found.length);
  if (subject !== drawn.subject || id !== drawn.id) drawTopic(subject, columns, id);
  drawn = { subject, id };
}

byId("view").append(...about.subjects.map((subject) => el("option", subject.name)));
byId("view").addEventListener("change", (event) => {
  const { comparison, arms } = about.subjects[event.target.selectedIndex];
  change({ comparison, arm: comparison == null && arms[0], sort: null, down: null, page: null }, "pushState");
});
byId("search").addEventListener("input", (event) => change({ search: event.target.value, page: null }));
if (detailByTopic.size < about.topics) {
  byId("scope").append(
    `The table lists ${topics.length < about.topics ? `${whole(topics.length)} of` : "all"} ${whole(about.topics)} topics. `,
    `Passages are here for the ${whole(detailByTopic.size)} marked ◆: the largest losses and gains, failed proofs and lowest scores. `,
    "Open any other topic for the SQL that gives its rows.");
}
