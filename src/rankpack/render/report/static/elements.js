// The page's data, and the means to build elements from it. Text only ever becomes a text node.
const { about, table: listing, details } = JSON.parse(document.getElementById("data").textContent);
const armById = new Map(about.arms.map((arm) => [arm.arm_id, arm]));
const SHAPES = new Set(["svg", "rect", "line", "circle", "text"]);
const FIRST_ROWS = 12;
const byId = (id) => document.getElementById(id);

// A table that is wider than its frame says so.
const overflow = new ResizeObserver((entries) => {
  const frames = entries.map(({ target }) => target.closest(".scroll"));
  const wide = frames.map((frame) => frame.scrollWidth > frame.clientWidth + 1);
  requestAnimationFrame(() => frames.forEach((frame, place) => frame.classList.toggle("wide", wide[place])));
});
document.querySelectorAll(".scroll").forEach((frame) => overflow.observe(frame));

/** `kind` is a tag with its classes, as in "span.tag.fixed". A plain object gives attributes. */
function el(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const node = SHAPES.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part?.constructor === Object) {
      for (const [name, value] of Object.entries(part)) node.setAttribute(name, value);
    } else if (part != null && part !== false) node.append(part);
  }
  return node;
}

function button(content, act) {
  const node = el("button", { type: "button" }, content);
  node.addEventListener("click", act);
  return node;
}

/** A table that shows its first rows, and the rest on request. */
function grid(kind, label, heads, rows, first = FIRST_ROWS) {
  const cell = (tag, content) => (content instanceof HTMLTableCellElement ? content : el(tag, content));
  const line = (row) => el("tr", row.filter((each) => each !== false).map((each) => cell("td", each)));
  const shown = rows.length > first + 2 ? first : rows.length;
  const body = el("tbody", rows.slice(0, shown).map(line));
  const head = el("thead", el("tr", heads.filter(Boolean).map((each) => cell("th", each))));
  const frame = el("div.scroll", { role: "group", tabindex: 0, "aria-label": label }, el(kind, head, body));
  overflow.observe(frame);
  const more = button(`Show all ${rows.length}`, () => {
    body.append(...rows.slice(shown).map(line));
    more.remove();
    frame.focus({ preventScroll: true });
  });
  return el("div", frame, shown < rows.length && more);
}

const absent = (text = "not observed") => el("span.tag.unobserved", text);
const words = (name) => about.words[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const whole = (count) => count.toLocaleString("en");
const gainOf = (row) => row.gain ?? absent("unjudged");
const percent = (part, all) => `${all ? (100 * part) / all : 0}%`;
const ascending = (key) => (a, b) => (a[key] ?? Number.MAX_VALUE) - (b[key] ?? Number.MAX_VALUE);

function number(value, digits = 4) {
  if (value == null) return absent();
  const hidden = value && Math.abs(value) < 10 ** -digits;
  return value.toFixed(hidden ? 1 - Math.floor(Math.log10(Math.abs(value))) : digits).replace("-", "−");
}

function delta(value, measure) {
  if (value == null) return absent();
  const outcome = value > 0 ? "gain" : value < 0 ? "regression" : "unchanged";
  return el(`span.delta.${outcome}`, value > 0 && "+", number(value, about.digits[measure]));
}
