// The controls of a design, and their values, in words.

import { about } from "./server.js";

export const percent = (value) => `${Math.round(100 * value)}\u00a0%`;

const signed = (value) => (value > 0 ? `+${value}` : `${value}`.replace("-", "−"));

export const spellAmount = (name, value) => (name === "slant" ? `${signed(+value)}°` : signed(Math.round(100 * value)));

export function spellChoice([name, value]) {
  const { label, values } = about.choices[name];
  return values[0] === true ? label : `${label}: ${value}`;
}

export const spellStep = ([name, steps]) =>
  `${about.amounts[name].label} ${signed(Math.round(100 * steps) / 100)}\u00a0${Math.abs(steps) === 1 ? "step" : "steps"}`;

/** A few words for each thing that `values`, the parameters of an address, do to a design. */
export function spellTuning(values) {
  const set = (table) => Object.keys(table).filter((name) => values[name]);
  return [
    ...set(about.amounts)
      .filter((name) => Number(values[name]))
      .map((name) => `${about.amounts[name].label} ${spellAmount(name, values[name])}`),
    ...set(about.choices).map((name) => spellChoice([name, values[name]])),
    values.strengths && `Words at ${values.strengths.split(",").map(percent).join(", ")}`,
    Number(values.share) > 0 && `Blend ${percent(values.share)}`,
    values.redraw && `Redrawn ${values.redraw.replace(/=\d+/g, "")}`,
  ].filter(Boolean);
}
