// One choice: the same lines in two settings, in the same place, to flip between as at the optician's.

import { element } from "../dom.js";
import { loadFont, unlessRejected } from "./fonts.js";
import { action, present } from "./screen.js";
import { pick } from "./server.js";

const SIDES = [0, 1];
const ARROWS = ["ArrowLeft", "ArrowRight"];

export async function runChoice({ choice, outlook, sample, language }) {
  const load = (side) => unlessRejected(loadFont(`choices/${choice}/${side}/font`, `Choice${side}`));
  const fonts = await Promise.all(SIDES.map(load));
  document.documentElement.style.setProperty("--column", `${Math.max(...fonts.map((font) => font?.columnPx ?? 0))}px`);
  const texts = fonts.map((font) =>
    font
      ? element("p.drawn", { lang: language, translate: "no", style: font.style }, sample)
      : element("p.quiet", {}, "This browser cannot show this one. Pick the other."),
  );
  const tabs = SIDES.map((side) =>
    action(`${side + 1}`, () => show(side), { keys: [`${side + 1}`, ARROWS[side]], kind: "tab", hint: false }),
  );
  tabs.forEach((tab, side) => tab.setAttribute("aria-label", `Show setting ${side + 1}`));
  const label = element("span");
  const same = action("Same", "same", { keys: ["0"], kind: "plain" });
  const take = action(label, "take", { keys: ["Space", "Enter"], kind: "primary" });
  const seen = new Set();
  let shown;

  function show(side) {
    seen.add((shown = side));
    SIDES.forEach((one) => {
      texts[one].classList.toggle("behind", one !== side);
      tabs[one].setAttribute("aria-pressed", one === side);
    });
    take.disabled = same.disabled = seen.size < SIDES.length;
    label.textContent = take.disabled ? "See 2 first" : `Pick ${side + 1}`;
  }

  show(0);
  const { value } = await present(
    "choice",
    [
      element("h1.asking", {}, element("span.quiet", {}, `${choice} of ${outlook.choices} · `), "Which is more comfortable?"),
      element("div.rivals", {}, texts),
    ],
    [...tabs, same, take],
  );
  return pick(choice, value === "same" ? null : shown);
}
