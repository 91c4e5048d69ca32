// The page's state is the query of its URL, and nothing else. Every value is a string, and an empty one is left out.

import { about } from "./server.js";

export const MAX_TEXT_LENGTH = 200;
export const PAGE_SIZE = 12;
export const CONTROLS = Object.keys({ ...about.amounts, ...about.choices });
export const PARTNER = ["with_words", "with_seed", "with_like", "with_tuning", "share"];
export const ORIGIN = ["like", "from", "file", "seen"];
// A list of candidates keeps a design's tuning: the first part for them all, the second for the seed that was `opened`.
export const SHARED_TUNING = [...CONTROLS, "strengths"];
export const OWN_TUNING = [...PARTNER, "redraw"];
const PREFERENCES = ["text", "size", "layout", "format", "family", "variable"];
const DEFAULT_TEXT = "Quiet harbours, bright mornings";
const REWRITE_MS = 150; // Safari refuses a page that rewrites its history at every step of a slider

export let state = fromUrl(location);
let show, lastControl, rewriting;

/** An older address has the weight, width and slant of its candidates as one `shape`. */
function fromUrl({ search }) {
  const { shape = "", ...rest } = Object.fromEntries(new URLSearchParams(search));
  const [weight, width, slant] = rest.seed ? [] : shape.split(",").map((amount) => Number(amount) && amount);
  return Object.fromEntries(Object.entries({ weight, width, slant, ...rest }).filter(([, value]) => value));
}

export const pick = (keys) => Object.fromEntries(keys.filter((key) => key in state).map((key) => [key, state[key]]));

export const cleared = (keys) => Object.fromEntries(keys.map((key) => [key, ""]));

export const designRecipe = () => pick(["words", "like", "seed", ...SHARED_TUNING, ...OWN_TUNING]);

/** The list that the state is on, or that its design is in. */
export function listPlace() {
  const own = pick([...OWN_TUNING, "name"]);
  const opened = Object.keys(own).length > 0 && (state.seed ?? state.opened);
  const page = state.seed ? Math.floor(state.seed / PAGE_SIZE) + 1 : state.page;
  return { ...pick(["words", ...ORIGIN, ...SHARED_TUNING]), ...(page > 1 && { page }), ...(opened && { ...own, opened }) };
}

export const ownText = () => (state.text ?? "").slice(0, MAX_TEXT_LENGTH);

export const sampleText = () => (ownText().trim() ? ownText() : DEFAULT_TEXT);

/** The address of `place`, with the user's preferences. It names the model, since another draws other fonts. */
export function href(place) {
  const model = place.words || place.like ? about.model : "";
  const pairs = Object.entries({ ...pick(PREFERENCES), ...place, model }).filter(([, value]) => value !== "");
  return pairs.length > 0 ? `/?${new URLSearchParams(pairs)}` : "/";
}

/** Successive changes by one `control` make one step of the history, until `endStep`. */
export function go(address, control) {
  const next = new URL(address, location);
  clearTimeout(rewriting);
  if (sorted(fromUrl(next)) === sorted(state) || (control && control === lastControl)) {
    rewriting = setTimeout(() => history.replaceState(null, "", next), REWRITE_MS);
  } else {
    endStep();
    history.pushState(null, "", next);
    lastControl = control;
  }
  enter(next);
}

const sorted = (place) => href(Object.fromEntries(Object.entries(place).sort()));

export function endStep() {
  if (!lastControl) return;
  clearTimeout(rewriting);
  history.replaceState(null, "", href(state));
  lastControl = undefined;
}

export const change = (changes, control) => go(href({ ...state, ...changes }), control);

/** Calls `listener(previous)` now, and after every change. */
export function watch(listener) {
  show = listener;
  show({});
}

function enter(url) {
  const previous = state;
  state = fromUrl(url);
  show(previous);
}

addEventListener("popstate", () => {
  clearTimeout(rewriting);
  lastControl = undefined;
  enter(location);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!plain || link?.protocol !== location.protocol || link.pathname !== "/") return;
  event.preventDefault();
  go(link.href);
});
