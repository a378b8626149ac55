// The topic table: choose a view, search, sort, turn pages, and open a topic.
const PAGE = 10;
const byId = (id) => document.getElementById(id);
const topics = listing.topics.map(([id, query, slice], place) => ({
  id, query, slice, place, text: [id, query, slice].join(" ").toLowerCase(),
}));
const collator = new Intl.Collator("en", { numeric: true });
const state = { view: null, columns: [], sort: null, direction: 1, page: 0, open: null };

function cells(kind, id, measure) {
  const found = listing.series.find((each) => each.kind === kind && each.id === id && each.measure === measure);
  return found && ((topic) => found.cells[topic.place]);
}

function score(arm, measure, topic) {
  if (!armById.get(arm).scored) return absent("not scored");
  return number(cells("score", arm, measure)?.(topic), about.digits[measure]);
}

/** Each column has a heading, a value to sort by and a cell. `lead` ones can sort the worst first. */
function columnsOf(view) {
  const columns = [{ head: "Topic", value: (topic) => topic.id, cell: opener }];
  if (topics.some((topic) => topic.slice)) columns.push({ head: "Slice", value: (topic) => topic.slice });
  const failed = cells("failed", view.comparison, "");
  if (failed) {
    const cell = (topic) => (failed(topic) ? el("span.badge.alarm", "✕ fails") : "holds");
    columns.push({ head: "Proof", value: (topic) => (failed(topic) ? 0 : 1), cell, lead: true });
  }
  for (const measure of view.measures) {
    const change = cells("delta", view.comparison, measure);
    const pair = (topic) => view.arms.map((arm, place) => [place > 0 && (change ? " → " : " and "), score(arm, measure, topic)]);
    const value = cells("score", view.arms.at(-1), measure) ?? (() => null);
    columns.push({ head: measure, value, cell: (topic) => el("span.unit", pair(topic)), lead: !change });
    if (change) columns.push({ head: "Change", of: measure, value: change, cell: (topic) => delta(change(topic), measure), lead: true });
  }
  return columns;
}

function opener(topic) {
  const mark = detailByTopic.size < topics.length && detailByTopic.has(topic.id);
  const open = button(topic.id, () => openTopic(topic, true));
  open.setAttribute("aria-current", topic === state.open);
  return [open, mark && el("span", { role: "img", "aria-label": "has passages" }, " ◆"), topic.query && el("small", topic.query)];
}

function matching() {
  const wanted = byId("search").value.trim().toLowerCase();
  const { value } = state.sort;
  return topics.filter((topic) => topic.text.includes(wanted)).sort((a, b) => {
    const [left, right] = [value(a), value(b)];
    if (left == null || right == null) return (left == null) - (right == null);
    return state.direction * (typeof left === "string" ? collator.compare(left, right) : left - right);
  });
}

function heading(column, place) {
  const sorted = column === state.sort;
  const sort = button([column.head, column.of && el("span.unseen", ` in ${column.of}`)], () => {
    Object.assign(state, { sort: column, direction: sorted ? -state.direction : 1, page: 0 });
    drawTable();
    byId("table").querySelectorAll("th button")[place].focus();
  });
  return el("th", { scope: "col", "aria-sort": !sorted ? "none" : state.direction > 0 ? "ascending" : "descending" }, sort);
}

function drawTable() {
  const found = matching();
  state.page = Math.max(0, Math.min(state.page, Math.ceil(found.length / PAGE) - 1));
  const start = state.page * PAGE;
  const shown = found.slice(start, start + PAGE);
  const rows = shown.map((topic) => state.columns.map((column) => (column.cell ?? column.value)(topic)));
  byId("table").replaceChildren(grid("table.topics", "Topics", state.columns.map(heading), rows, PAGE));
  const evidence = state.view.valid ? `, ${state.view.evidence} evidence` : "";
  byId("count").textContent = shown.length
    ? `Topics ${start + 1} to ${start + shown.length} of ${found.length.toLocaleString("en")}${evidence}`
    : "No topic matches";
  byId("previous").setAttribute("aria-disabled", start === 0);
  byId("next").setAttribute("aria-disabled", start + PAGE >= found.length);
}

function openTopic(topic, go) {
  const { view } = state;
  state.open = topic;
  const scores = state.columns.filter((column) => view.measures.includes(column.head)).map((column) => {
    const change = state.columns.find((each) => each.of === column.head);
    return el("span.pair", el("small", column.head), change && [change.cell(topic), " "], column.cell(topic));
  });
  byId("topic").replaceChildren(el("div",
    el("h3", `Topic ${topic.id} `, el("small", view.name)),
    topic.query && el("p.query", topic.query),
    el("p.scores", scores),
    topicDetail(view, topic.id)));
  drawTable();
  if (go) {
    byId("topic").focus({ preventScroll: true });
    byId("topic").scrollIntoView();
  }
}

function chooseView(place) {
  byId("view").selectedIndex = place;
  const columns = columnsOf(about.views[place]);
  const sort = columns.find((column) => column.lead) ?? columns[0];
  Object.assign(state, { view: about.views[place], columns, sort, direction: 1, page: 0 });
}

function turn(pages) {
  state.page += pages;
  drawTable();
}

byId("view").addEventListener("change", (event) => {
  chooseView(event.target.selectedIndex);
  openTopic(state.open, false);
});
byId("search").addEventListener("input", () => turn(-state.page));
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-topic]");
  const topic = link && topics.find((each) => each.id === link.dataset.topic);
  if (!topic) return;
  event.preventDefault();
  chooseView(about.views.findIndex((view) => view.comparison === link.dataset.comparison));
  openTopic(topic, true);
});

chooseView(0);
openTopic(matching()[0] ?? topics[0], false);
