// The reader's usual setting, which they match by eye. Each change is saved as it is made.

import { element } from "../dom.js";
import { loadFont, unlessRejected } from "./fonts.js";
import { action, onward, present } from "./screen.js";
import { getFamilies, getStatus, getUsual, setUsual } from "./server.js";

// The field of the layout, its label, its CSS property and unit, and the slider's least, most and step.
const PARTS = [
  ["size_px", "Size", "font-size", "px", 10, 48, 0.5],
  ["line_spacing", "Line spacing", "line-height", "", 1, 2.5, 0.05],
  ["line_length", "Line length", "max-width", "em", 15, 60, 1],
  ["word_spacing", "Word spacing", "word-spacing", "em", 0, 0.5, 0.01],
  ["letter_spacing", "Letter spacing", "letter-spacing", "em", 0, 0.2, 0.01],
];

/** For a screen that answers its choice "usual" with `adjustUsual`. */
export function usualLine({ usual_may_change: changeable, usual_name: name }) {
  const line = element("span", {}, `The blind test compares with how you usually read, now set to ${name}.`);
  return changeable && element("p.usual-line.small", {}, line, action("Set my usual", "usual"));
}

export async function adjustUsual({ sample, language }) {
  const [usual, families] = await Promise.all([getUsual(), getFamilies()]);
  const preview = element("p.drawn", { lang: language, translate: "no" }, sample);
  const message = element("p.small", { role: "status" });
  const family = element("select", { id: "usual-family" });
  family.append(...[...new Set([usual.name, ...families])].map((name) => element("option", {}, name)));
  const sliders = PARTS.map((part) => slider(part, usual.layout[part[0]], preview, save));
  let saving = showSaved(usual);

  async function showSaved({ name, layout }) {
    if (![...family.options].some((option) => option.value === name)) family.append(element("option", {}, name));
    family.value = name;
    const font = await unlessRejected(loadFont("usual-font", "Usual"));
    preview.style.fontFamily = font ? "Usual" : "";
    sliders.forEach((one) => one.show(layout));
  }

  /** In turn, so that the last change is the one that stays. */
  function save(change) {
    saving = saving.then(async () => {
      try {
        const saved = await setUsual(change);
        message.textContent = "";
        if (change.family) await showSaved(saved);
      } catch (error) {
        message.textContent = error.message;
        await showSaved(await getUsual());
      }
    });
  }

  family.addEventListener("change", () => save({ family: family.value }));
  await saving;
  await present(
    "usual",
    [
      element("h1", {}, "How do you usually read?"),
      element("p", {}, "Make these lines look like what you mostly read on this screen."),
      element(
        "div.controls.small",
        {},
        families.length > 0 && [element("label", { for: family.id }, "Font"), family],
        ...sliders.map((one) => one.nodes),
      ),
      message,
      preview,
    ],
    [onward("That is my usual")],
  );
  await saving;
  return getStatus();
}

function slider([part, label, property, unit, min, max, step], first, preview, save) {
  const range = { min: Math.min(min, first), max: Math.max(max, first), step };
  const input = element("input", { id: `usual-${part}`, type: "range", ...range });
  const figure = element("span.quiet", { "aria-hidden": "true" });
  const display = (value) => {
    figure.textContent = `${Number(value.toFixed(unit === "px" || value > 10 ? 1 : 2))} ${unit}`;
    preview.style.setProperty(property, `${value}${unit}`);
  };
  input.addEventListener("input", () => display(input.valueAsNumber));
  input.addEventListener("change", () => save({ layout: { [part]: input.valueAsNumber } }));
  const show = (layout) => display((input.value = layout[part]));
  return { show, nodes: [element("label", { for: input.id }, label), input, figure] };
}
