// A labelled slider, with its value in words beside it.

import { element } from "../dom.js";

let count = 0;

/** `moved(value)` gets the user's changes; `set(value)` shows one from elsewhere. A double click goes to `rest`. */
export function slider(label, { range: [min, max], step, rest, spell }, moved) {
  const input = element("input", { id: `slider-${++count}`, type: "range", min, max, step });
  const shown = element("span.quiet", { "aria-hidden": "true" });
  const along = (value) => (value - min) / (max - min);
  input.addEventListener("input", () => moved(input.valueAsNumber));
  input.addEventListener("dblclick", () => moved(rest));
  return {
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

export const percent = (value) => `${Math.round(100 * value)}\u00a0%`;

export const signed = (value) => (value > 0 ? `+${value}` : `${value}`.replace("-", "−"));
