// The bars in the masthead.

import { byId, element } from "../dom.js";

export const PHASE_NAMES = { choose: "Choices", practice: "Practice", search: "Search", confirm: "Blind test" };

export function showProgress({ progress, phase: timed, stage }) {
  const current = stage === "choosing" ? "choose" : timed;
  const bars = progress.map(({ phase, done, total }) =>
    element(
      `div.stretch.${phase}${phase === current ? ".current" : ""}`,
      { role: "progressbar", "aria-label": PHASE_NAMES[phase], "aria-valuenow": done, "aria-valuemax": total },
      element("span.label", {}, PHASE_NAMES[phase]),
      element("div.track", { style: { "--done": `${(100 * done) / total}%` } }),
    ),
  );
  byId("progress").replaceChildren(...bars);
}
