// One design: its proofs, and the sliders that tune it.

import { byId, element } from "../dom.js";
import { closeBlend, showBlend } from "./blend.js";
import { showDownload } from "./download.js";
import { fontOf, KEYBOARD, lackingIn, useFace } from "./fonts.js";
import { showNearest } from "./nearest.js";
import { licenceReminder, likeThis } from "./origin.js";
import { listPlace } from "./search.js";
import { about, json, latestOnly, reportIn } from "./server.js";
import { percent, signed, slider } from "./slider.js";
import { change, cleared, href, MAX_TEXT_LENGTH, ownText, PARTNER, pick, sampleText, SHAPE, state } from "./state.js";

const WATERFALL_PX = [72, 48, 36, 24, 18, 14, 12];
const OWN_LICENCE = "Free to use, change and share, under the SIL Open Font License.";
const SCRIPT_LETTERS = "αб"; // asking for one of each tells which scripts the design has
const AMOUNT = { step: 0.05, rest: 0, spell: (value) => signed(Math.round(100 * value)) };
const ANGLE = { step: 1, rest: 0, spell: (value) => `${signed(value)}°` };
const STRENGTH = { range: about.ranges.strength, step: 0.05, rest: 1, spell: percent };

const newSignal = latestOnly();
const candidate = () => JSON.stringify(pick(["words", "like", "seed"]));
const recipe = () => pick(["words", "like", "seed", "strengths", ...PARTNER, ...SHAPE]);
let opened = null; // the candidate, its signal, the work on its font, if any, and the recipe of the font on the page
let wordSliders = [];
let glyphsInView = false;

/** Nothing stands for the whole font, which takes far longer. Only that has every glyph, and kerns accents exactly. */
function shownText() {
  const whole = glyphsInView || [...sampleText()].some((one) => !KEYBOARD.includes(one));
  return whole ? null : KEYBOARD + document.querySelector(".paragraphs").textContent + SCRIPT_LETTERS;
}

const shapeSliders = SHAPE.map((name) => {
  const kind = { range: about.ranges[name], ...(name === "slant" ? ANGLE : AMOUNT) };
  return slider(name[0].toUpperCase() + name.slice(1), kind, (value) => change({ [name]: value || "" }, name));
});

export function showDesign() {
  if (opened?.candidate !== candidate()) open();
  byId("back").href = href(listPlace());
  byId("back").textContent = `← ${state.words ?? `Like ${state.from ?? "a font"}`}`;
  if (byId("hero").value !== ownText()) byId("hero").value = ownText();
  byId("hero").placeholder = sampleText();
  byId("hero-sizer").textContent = `${sampleText()} `;
  for (const line of byId("waterfall").querySelectorAll(".sample")) line.textContent = sampleText();
  showSliders();
  showBlend(opened.signal);
  showDownload(settledRecipe);
  showBusy(opened);
  opened.drawing ??= catchUp(opened);
  return byId("design-name").textContent;
}

export function leaveDesign() {
  newSignal();
  closeBlend();
  opened = null;
}

function open() {
  opened = { candidate: candidate(), signal: newSignal(), drawing: null, shown: null };
  byId("bench").classList.add("blank");
  byId("design-name").textContent = "Drawing…";
  byId("more-like").hidden = true;
  showNearest(null);
  listWords([]);
  if (!state.words) return;
  json("studio/understanding", pick(["words"]), { signal: opened.signal }).then(
    ({ words }) => listWords(words),
    reportIn("design-problem"),
  );
}

const strengths = () => wordSliders.map((_, index) => Number(state.strengths?.split(",")[index] ?? 1));

function listWords(words) {
  wordSliders = words.map((word, index) =>
    slider(`“${word}”`, STRENGTH, (value) => {
      const all = strengths().with(index, value);
      change({ strengths: all.every((strength) => strength === 1) ? "" : `${all}` }, `strength ${index}`);
    }),
  );
  byId("strengths").replaceChildren(...wordSliders.map(({ row }) => row));
  showSliders();
}

function showSliders() {
  strengths().forEach((strength, index) => wordSliders[index].set(strength));
  SHAPE.forEach((name, index) => shapeSliders[index].set(state[name]));
}

/** One font is on its way at a time, and then the latest is asked for. So a dragged slider shows its progress. */
async function catchUp(work) {
  let wanted, text;
  do {
    [wanted, text] = [recipe(), shownText()];
    const font = await fontOf(wanted, work.signal, text).catch(showFailure);
    if (font) showFont(font, wanted);
    work.shown = font ? wanted : null;
    if (!work.signal.aborted) showBusy(work);
  } while (!work.signal.aborted && JSON.stringify([wanted, text]) !== JSON.stringify([recipe(), shownText()]));
  work.drawing = null;
  if (work.signal.aborted) return;
  byId("bench").removeAttribute("aria-busy");
  showNearest(work.shown);
}

/** Only a font that lags behind the controls is stale. One that is gaining characters is not. */
function showBusy({ shown }) {
  if (JSON.stringify(shown) === JSON.stringify(recipe())) byId("bench").removeAttribute("aria-busy");
  else byId("bench").setAttribute("aria-busy", "true");
}

/** Resolves to the recipe of the font on the page, once that has caught up with the controls. */
async function settledRecipe() {
  const work = opened;
  await work.drawing;
  work.signal.throwIfAborted();
  if (!work.shown) throw new Error("There is no font to download.");
  return work.shown;
}

function showFont(font, madeFrom) {
  useFace(byId("bench"), font.face);
  byId("bench").classList.remove("blank");
  const lacking = lackingIn([font], sampleText());
  if (byId("design-problem").textContent !== lacking) byId("design-problem").textContent = lacking;
  byId("name").placeholder = font.name;
  byId("design-name").textContent = state.name?.slice(0, about.max_name_length).trim() || font.name;
  document.title = `${byId("design-name").textContent} · Fontwright`;
  byId("design-scripts").textContent = font.scripts;
  byId("design-licence").textContent = font.derived ? licenceReminder() : OWN_LICENCE;
  byId("more-like").hidden = false;
  byId("more-like").href = likeThis.href(font, madeFrom);
  byId("more-like").onclick = () => likeThis.remember(font);
  const listed = font.only ? "" : font.characters;
  if (byId("glyphs").textContent !== listed) {
    byId("glyphs").replaceChildren(...[...listed].map((character) => element("li", {}, character)));
  }
}

/** The last font goes, since it is no longer the one that the page stands for. */
function showFailure(error) {
  if (error.name === "AbortError") return;
  reportIn("design-problem")(error);
  byId("bench").classList.add("blank");
  byId("design-name").textContent = "No font";
  byId("more-like").hidden = true;
}

new IntersectionObserver((changes) => {
  glyphsInView = changes.at(-1).isIntersecting;
  if (opened && glyphsInView) opened.drawing ??= catchUp(opened);
}).observe(byId("glyphs").parentElement);

byId("shape").append(...shapeSliders.map(({ row }) => row));
byId("reset").addEventListener("click", () => change(cleared(["strengths", ...SHAPE])));
byId("hero").maxLength = MAX_TEXT_LENGTH;
byId("hero").addEventListener("input", ({ target }) => change({ text: target.value }, "text"));
byId("waterfall").append(
  ...WATERFALL_PX.map((size) =>
    element("li", {}, element("span.quiet", {}, `${size}`), element("p.sample", { style: { "font-size": `${size}px` } })),
  ),
);
