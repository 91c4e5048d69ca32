// What follows the font on the page: proofs, notes and the command. None of it is asked for while the font is being
// drawn, or while it is out of sight, so the sliders have the workers to themselves.

import { pause } from "../../dom.js";
import { latestOnly } from "../server.js";

const followers = [];
let settled = null;

/** `recipe` is that of the font on the page, or null while that lags behind the controls. */
export function showFollowers(recipe) {
  settled = recipe;
  for (const refresh of followers) refresh();
}

/**
 * Calls `load(recipe, signal)` when `target` is in view and out of date; until that is done, `target` is `.stale`.
 * `keyOf(recipe)` gives all that the result depends on. Returns a function to call when that may have changed.
 */
export function follow(target, load, failed, { keyOf = (recipe) => recipe, waitMs = 0 } = {}) {
  const newSignal = latestOnly();
  let [inView, shown, asked] = [false, null, null];

  async function refresh() {
    const [recipe, key] = [settled, settled && JSON.stringify(keyOf(settled))];
    const current = key !== null && key === shown;
    target.classList.toggle("stale", !current);
    const wanted = inView && !current ? key : null;
    if (wanted === asked) return;
    asked = wanted;
    const signal = newSignal();
    if (!wanted) return;
    await pause(waitMs);
    if (signal.aborted) return;
    shown = null; // a load that is called off may leave part of its result
    await load(recipe, signal).catch((error) => signal.aborted || failed(error));
    if (signal.aborted) return;
    shown = key;
    refresh();
  }

  new IntersectionObserver((changes) => {
    inView = changes.at(-1).isIntersecting;
    refresh();
  }).observe(target);
  followers.push(refresh);
  return refresh;
}
