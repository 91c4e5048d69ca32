// The sliders and choices of a design, what it cannot follow of them, and changes that are said in words.

import { byId, element } from "../../dom.js";
import { addSuggestions } from "../combobox.js";
import { percent, spellAmount, spellTuning } from "../controls.js";
import { likeThis } from "../search/origin.js";
import { about, json } from "../server.js";
import { change, cleared, designRecipe, go, SHARED_TUNING, state } from "../state.js";
import { reportWords } from "../unknown.js";
import { follow } from "./following.js";
import { restyle } from "./letters.js";
import { slider } from "./slider.js";

const STRENGTH = { range: [0, about.max_strength], step: 0.05, rest: 1, spell: percent };
const DETAILS = ["roundness", "serifs", "ascenders", "descenders", "waist", "bounce"];
const FORM_SAMPLES = { a: "a", g: "g", figures: "14", slashed_zero: "0O", distinct_il1: "Il1" };
const LIMITS_WAIT_MS = 200;
let wordSliders = [];
let idle = {};
let shownFont;
let saying = Promise.resolve();

function amountControl(name, { label, help, least, most, step }) {
  const kind = { range: [least, most], step, rest: 0, spell: (value) => spellAmount(name, value) };
  const control = slider(label, kind, (value) => change({ [name]: value || "" }, name));
  byId(DETAILS.includes(name) ? "details" : "shape").append(control.row);
  return { ...control, label, help, panel: "tune" };
}

function choiceControl(name, { label, help, values }) {
  const single = values.length === 1;
  const options = ["", ...values].map((value) => element("option", { value }, value || "as drawn"));
  const input = single ? element("input", { type: "checkbox" }) : element("select", {}, options);
  const ticked = values[0] === true ? "1" : values[0];
  input.addEventListener("change", () => change({ [name]: single ? (input.checked ? ticked : "") : input.value }));
  const letters = FORM_SAMPLES[name];
  const sample = letters && element("span.sample", { "aria-hidden": "true", translate: "no" }, letters);
  const words = single && ticked !== "1" ? `${ticked[0].toUpperCase()}${ticked.slice(1)} ${label.toLowerCase()}` : label;
  const row = element("div.choice", {}, element("label.check", {}, single ? [input, words] : [words, input]), sample);
  byId(name === "upright" ? name : "forms").append(row);
  const set = (value = "") => (single ? (input.checked = Boolean(value)) : (input.value = value));
  return { row, input, set, label, help, panel: name === "upright" ? "tune" : "letters" };
}

const controls = [
  ...Object.entries(about.amounts).map(([name, amount]) => [name, amountControl(name, amount)]),
  ...Object.entries(about.choices).map(([name, choice]) => [name, choiceControl(name, choice)]),
];

const strengths = () => wordSliders.map((_, index) => Number(state.strengths?.split(",")[index] ?? 1));

/** For another design. `font` resolves to the one on the page, once that has caught up with the controls. */
export function openTuning(font) {
  [shownFont, idle] = [font, {}];
  for (const id of ["said-problem", "said-status", "tune-limits", "letters-limits"]) byId(id).textContent = "";
  listWords([]);
}

export function listWords(words) {
  wordSliders = words.map((word, index) =>
    slider(`“${word}”`, STRENGTH, (value) => {
      const all = strengths().with(index, value);
      restyle({ strengths: all.every((strength) => strength === 1) ? "" : `${all}` }, `strength ${index}`);
    }),
  );
  byId("strengths").replaceChildren(...wordSliders.map(({ row }) => row));
  showTuning();
}

export function showTuning() {
  strengths().forEach((strength, index) => wordSliders[index].set(strength));
  for (const [name, { row, input, set, help }] of controls) {
    set(state[name]);
    input.disabled = name in idle && !state[name] && input !== document.activeElement;
    row.title = name in idle ? `No effect: ${idle[name]}.` : help;
  }
}

async function showLimits(recipe, signal) {
  const limits = await json("studio/limits", recipe, { signal });
  idle = limits.idle;
  showTuning();
  for (const panel of ["tune", "letters"]) {
    const own = controls.filter(([, control]) => control.panel === panel);
    const reasons = Map.groupBy(own.filter(([, { input }]) => input.disabled), ([name]) => idle[name]);
    const lines = [
      ...limits.shortfalls.filter((sentence) => own.some(([, { label }]) => sentence.startsWith(label))),
      ...[...reasons].map(([reason, off]) => `${off.map(([, { label }]) => label).join(", ")}: ${reason}.`),
    ];
    if (byId(`${panel}-limits`).textContent !== lines.join("\n")) byId(`${panel}-limits`).textContent = lines.join("\n");
  }
}

/** Comparatives move the sliders from where they are. Other words lead to candidates like this font. */
async function say(said) {
  byId("said-problem").textContent = "";
  const from = JSON.stringify(designRecipe());
  const moved = await json("studio/step", { ...designRecipe(), said });
  if (from !== JSON.stringify(designRecipe())) return;
  if (!moved) {
    const font = await shownFont();
    likeThis.remember(font);
    return go(likeThis.href(font, said));
  }
  if (Object.keys(moved).length === 0) throw new Error("The design is there already, or can go no further that way.");
  change(Object.fromEntries(Object.entries(moved).map(([name, value]) => [name, Number(value) === 0 ? "" : value])));
  byId("said-status").textContent = spellTuning(moved).join(", ");
}

follow(byId("tabs").parentElement, showLimits, () => {}, { waitMs: LIMITS_WAIT_MS }); // what fails here fails the font too
addSuggestions(byId("said"), () => byId("say").requestSubmit());
byId("say").addEventListener("submit", (event) => {
  event.preventDefault();
  const said = byId("said").value.trim();
  if (said) saying = saying.then(() => say(said)).catch(reportWords("said-problem", byId("said")));
  byId("said").select();
});
byId("reset").addEventListener("click", () => change(cleared([...SHARED_TUNING, "redraw"])));
