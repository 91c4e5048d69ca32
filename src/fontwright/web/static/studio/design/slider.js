// A labelled slider, with its value in words beside it.

import { element } from "../../dom.js";
import { endStep } from "../state.js";

let count = 0;

/**
 * `moved(value)` gets the user's changes; `set(value)` shows one from elsewhere. A double click goes to `rest`.
 * A drag, or a key however long it is held, is one step of the history.
 */
export function slider(label, { range: [min, max], step, rest, spell }, moved) {
  const input = element("input", { id: `slider-${++count}`, type: "range", min, max, step });
  const shown = element("span.quiet", { "aria-hidden": "true" });
  const along = (value) => (value - min) / (max - min);
  input.addEventListener("input", () => moved(input.valueAsNumber));
  let keyHeld = false;
  input.addEventListener("dblclick", () => {
    moved(rest);
    endStep();
  });
  input.addEventListener("keydown", () => (keyHeld = true));
  input.addEventListener("change", () => keyHeld || endStep());
  for (const type of ["keyup", "blur"]) {
    input.addEventListener(type, () => {
      keyHeld = false;
      endStep();
    });
  }
  return {
    input,
    row: element("div.slider", {}, element("label", { for: input.id }, label), input, shown),
    set(value = rest) {
      input.value = value;
      shown.textContent = spell(input.valueAsNumber);
      input.setAttribute("aria-valuetext", shown.textContent);
      input.style.setProperty("--from", along(Math.min(rest, input.valueAsNumber)));
      input.style.setProperty("--to", along(Math.max(rest, input.valueAsNumber)));
    },
  };
}
