// The page's state is the query of its URL, and nothing else. Every value is a string, and an empty one is left out.

import { about } from "./server.js";

export const MAX_TEXT_LENGTH = 200;
export const SHAPE = ["weight", "width", "slant"];
export const PARTNER = ["with_words", "with_seed", "with_like", "share"];
export const ORIGIN = ["like", "from", "file", "seen", "shape"];
const PREFERENCES = ["text", "size", "format", "family", "variable"];
const DEFAULT_TEXT = "Quiet harbours, bright mornings";
const REWRITE_MS = 150; // Safari refuses a page that rewrites its history at every step of a slider

export let state = fromUrl(location);
let show, lastControl, rewriting;

function fromUrl({ search }) {
  return Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value));
}

export const pick = (keys) => Object.fromEntries(keys.filter((key) => key in state).map((key) => [key, state[key]]));

export const cleared = (keys) => Object.fromEntries(keys.map((key) => [key, ""]));

export const ownText = () => (state.text ?? "").slice(0, MAX_TEXT_LENGTH);

export const sampleText = () => (ownText().trim() ? ownText() : DEFAULT_TEXT);

/** The address of `place`, with the user's preferences. It names the model, since another draws other fonts. */
export function href(place) {
  const model = place.words || place.like ? about.model : "";
  const pairs = Object.entries({ ...pick(PREFERENCES), ...place, model }).filter(([, value]) => value !== "");
  return pairs.length > 0 ? `/?${new URLSearchParams(pairs)}` : "/";
}

/** Successive changes by one `control` make one step of the history. */
export function go(address, control) {
  const next = new URL(address, location);
  const same = href(fromUrl(next)) === href(state);
  if (same || (control && control === lastControl)) {
    clearTimeout(rewriting);
    rewriting = setTimeout(() => history.replaceState(null, "", next), REWRITE_MS);
  } else {
    clearTimeout(rewriting);
    if (lastControl) history.replaceState(null, "", href(state));
    history.pushState(null, "", next);
    lastControl = control;
  }
  enter(next);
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
