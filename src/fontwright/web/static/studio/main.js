// Shows the view that the state asks for.

import { byId } from "../dom.js";
import { leaveDesign, showDesign } from "./design/design.js";
import { showReaders } from "./readers.js";
import { leaveSearch, openerOf, showSearch } from "./search/search.js";
import { about } from "./server.js";
import { hideNotice } from "./notice.js";
import { leaveShortlist, showShortlist } from "./shortlist/shortlist.js";
import { href, listPlace, state, watch } from "./state.js";

const OTHER_MODEL = "This link was made with another model, so these are not the fonts that it showed then.";
// `show` gives the page's title.
const VIEWS = {
  search: { show: showSearch, leave: leaveSearch },
  design: { show: showDesign, leave: leaveDesign },
  shortlist: { show: showShortlist, leave: leaveShortlist },
  reading: { show: showReaders },
};

const viewOf = ({ view, seed }) => (["reading", "shortlist"].includes(view) ? view : seed ? "design" : "search");
let started = false;
let lastList = {};

watch((previous) => {
  const name = viewOf(state);
  for (const [other, { leave }] of Object.entries(VIEWS)) {
    byId(other).hidden = other !== name;
    if (other !== name) leave?.();
  }
  byId("trouble").textContent = state.model && state.model !== about.model ? OTHER_MODEL : "";
  byId("home").href = href({});
  if (name !== viewOf(previous)) hideNotice();
  if (name === "search" || name === "design" || state.words) lastList = listPlace();
  const places = { search: lastList, shortlist: { view: "shortlist" }, reading: { view: "reading" } };
  for (const [view, place] of Object.entries(places)) {
    byId(`to-${view}`).href = href(place);
    byId(`to-${view}`).ariaCurrent = view === (name === "design" ? "search" : name) ? "page" : null;
  }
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
