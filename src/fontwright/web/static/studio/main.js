// Shows the view that the state asks for.

import { byId } from "../dom.js";
import { leaveDesign, showDesign } from "./design.js";
import { showReaders } from "./readers.js";
import { leaveSearch, openerOf, showSearch } from "./search.js";
import { about } from "./server.js";
import { href, pick, state, watch } from "./state.js";

const OTHER_MODEL = "This link was made with another model, so these are not the fonts that it showed then.";
// `show` gives the page's title.
const VIEWS = {
  search: { show: showSearch, leave: leaveSearch },
  design: { show: showDesign, leave: leaveDesign },
  reading: { show: showReaders },
};

const viewOf = ({ view, seed }) => (view === "reading" ? view : seed ? "design" : "search");
let started = false;

watch((previous) => {
  const name = viewOf(state);
  for (const [other, { leave }] of Object.entries(VIEWS)) {
    byId(other).hidden = other !== name;
    if (other !== name) leave?.();
  }
  byId("trouble").textContent = state.model && state.model !== about.model ? OTHER_MODEL : "";
  byId("home").href = href({});
  byId("to-words").href = href(pick(["words"]));
  byId("to-reading").href = href({ view: "reading" });
  byId("to-words").ariaCurrent = name === "reading" ? null : "page";
  byId("to-reading").ariaCurrent = name === "reading" ? "page" : null;
  document.title = [VIEWS[name].show(), "Fontwright"].filter(Boolean).join(" · ");
  if (started) moveFocus(name, previous);
  else if (name === "search" && !state.words && !state.like) byId("words").focus();
  started = true;
});

/** Back from a design: to its card. Wherever else the content is replaced: to its top. */
function moveFocus(name, previous) {
  const sameList = ["words", "like", "page"].every((key) => state[key] === previous[key]);
  const opener = name === "search" && sameList && openerOf(previous.seed);
  if (opener) return opener.focus();
  if ((sameList && name === viewOf(previous)) || (name === "search" && byId("ask").contains(document.activeElement))) return;
  scrollTo(0, 0);
  byId(name).querySelector("h1").focus({ preventScroll: true });
}
