// The training families that a design is nearest to. They are asked for only while their panel is open.

import { byId } from "../dom.js";
import { json, latestOnly, reportIn } from "./server.js";

const newSignal = latestOnly();
let recipe = null;

/** `shown` is the recipe of the font on the page, or null. */
export function showNearest(shown) {
  if (JSON.stringify(shown) === JSON.stringify(recipe)) return;
  recipe = shown;
  refresh();
}

function refresh() {
  const [signal, wanted, line] = [newSignal(), recipe && byId("nearest").open, byId("nearest-families")];
  line.textContent = wanted ? "Comparing…" : "";
  if (!wanted) return;
  json("studio/nearest", recipe, { signal }).then((sentence) => (line.textContent = sentence), reportIn(line.id));
}

byId("nearest").addEventListener("toggle", refresh);
