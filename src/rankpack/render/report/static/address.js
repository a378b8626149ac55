// The address holds the view, as in #topic?comparison=rerank&topic=7: Back, reload and a copied link all show it.
function parse(hash) {
  const [, part, view] = hash.match(/^#?([^?]*)\??(.*)/s);
  return { part, view: Object.fromEntries(new URLSearchParams(view)) };
}

/** Draws what the address says. The browser puts back the scroll of a step that was seen before. */
function arrive() {
  const { part, view } = parse(location.hash);
  draw(view);
  if (history.state) return;
  history.replaceState("seen", "");
  byId(part)?.focus({ preventScroll: true });
  byId(part)?.scrollIntoView();
}

function address(part, view) {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString();
  return `#${part}${query && "?"}${query}`;
}

/** Changes the view where the reader stands. `record` is "pushState" if Back should undo it. */
function change(changes, record = "replaceState") {
  history[record]("seen", "", address("topics", { ...parse(location.hash).view, ...changes }));
  arrive();
}

// A link to a section keeps the view.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { part, view } = parse(link.hash);
  history.pushState(null, "", address(part, view.topic ? view : parse(location.hash).view));
  arrive();
});
addEventListener("popstate", arrive);
arrive();
