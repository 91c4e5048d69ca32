// One design: its font, which keeps up with the controls, and the panels and proofs around it.

import { byId } from "../../dom.js";
import { fontOf, KEYBOARD, lackingIn, useFace } from "../fonts.js";
import { licenceReminder, likeThis } from "../search/origin.js";
import { about, json, latestOnly, reportIn } from "../server.js";
import { keepButton, onShortlistChange } from "../shortlist/kept.js";
import { change, designRecipe, href, listPlace, MAX_TEXT_LENGTH, ownText, pick, sampleText, state } from "../state.js";
import { closeBlend, showBlend } from "./blend.js";
import { showDownload } from "./download.js";
import { showFollowers } from "./following.js";
import { openLetters, showLetters } from "./letters.js";
import { openProofs, showProofs } from "./proofs.js";
import { openPanel } from "./tabs.js";
import { listWords, openTuning, showTuning } from "./tuning.js";

const OWN_LICENCE = "Free to use, change and share, under the SIL Open Font License.";

const newSignal = latestOnly();
const keep = keepButton(byId("keep"));
const candidate = () => JSON.stringify(pick(["words", "like", "seed"]));
const ownName = () => state.name?.slice(0, about.max_name_length).trim() ?? "";
let opened = null; // the candidate, its signal, the work on its font, if any, and the font on the page

/** Nothing stands for the whole font, which takes far longer. Only that kerns accents exactly. */
function shownText() {
  const whole = [...sampleText()].some((one) => one !== "\n" && !KEYBOARD.includes(one));
  return whole ? null : KEYBOARD + document.querySelector(".paragraphs").textContent;
}

export function showDesign() {
  if (opened?.candidate !== candidate()) open();
  byId("back").href = href(listPlace());
  byId("back").textContent = `← ${state.words ?? `Like ${state.from ?? "a font"}`}`;
  if (byId("hero").value !== ownText()) byId("hero").value = ownText();
  byId("hero").placeholder = sampleText();
  byId("hero-sizer").textContent = `${sampleText()} `;
  showProofs();
  showTuning();
  showLetters();
  showBlend(opened.signal);
  showDownload(settledFont);
  showLag();
  opened.drawing ??= catchUp(opened);
  return byId("design-name").textContent;
}

export function leaveDesign() {
  newSignal();
  closeBlend();
  showFollowers(null);
  opened = null;
}

function open() {
  opened = { candidate: candidate(), signal: newSignal(), drawing: null, font: null };
  byId("bench").classList.add("blank");
  byId("design-name").textContent = "Drawing…";
  byId("more-like").hidden = true;
  openPanel("tune");
  openTuning(settledFont);
  openLetters();
  openProofs();
  if (!state.words) return;
  json("studio/understanding", pick(["words", "like"]), { signal: opened.signal }).then(
    ({ words }) => listWords(words),
    reportIn("design-problem"),
  );
}

/** One font is on its way at a time, and then the latest is asked for. So a dragged slider shows its progress. */
async function catchUp(work) {
  let wanted, text;
  do {
    [wanted, text] = [designRecipe(), shownText()];
    const font = await fontOf(wanted, work.signal, text).catch(showFailure);
    if (work.signal.aborted) return;
    work.font = font && { ...font, recipe: wanted };
    if (font) showFont(font);
    showLag();
  } while (JSON.stringify([wanted, text]) !== JSON.stringify([designRecipe(), shownText()]));
  work.drawing = null;
  byId("bench").removeAttribute("aria-busy");
}

/** Only a font that lags behind the controls is stale. One that is gaining characters is not. */
function showLag() {
  const current = JSON.stringify(opened.font?.recipe) === JSON.stringify(designRecipe());
  byId("bench").ariaBusy = current ? null : "true";
  showFollowers(current ? opened.font.recipe : null);
  keep.show(opened.font, ownName());
}

/** Resolves to the font on the page, once that has caught up with the controls. */
async function settledFont() {
  const work = opened;
  await work.drawing;
  work.signal.throwIfAborted();
  if (!work.font) throw new Error("There is no font to download.");
  return work.font;
}

function showFont(font) {
  useFace(byId("bench"), font.face);
  byId("bench").classList.remove("blank");
  const lacking = lackingIn([font], sampleText());
  if (byId("design-problem").textContent !== lacking) byId("design-problem").textContent = lacking;
  byId("name").placeholder = font.name;
  byId("design-name").textContent = ownName() || font.name;
  document.title = `${byId("design-name").textContent} · Fontwright`;
  byId("design-licence").textContent = font.derived ? licenceReminder() : OWN_LICENCE;
  byId("more-like").hidden = false;
  byId("more-like").href = likeThis.href(font);
  byId("more-like").onclick = () => likeThis.remember(font);
}

/** The last font goes, since it is no longer the one that the page stands for. */
function showFailure(error) {
  if (error.name === "AbortError") return;
  reportIn("design-problem")(error);
  byId("bench").classList.add("blank");
  byId("design-name").textContent = "No font";
  byId("more-like").hidden = true;
}

onShortlistChange(() => opened && keep.show(opened.font, ownName()));
// A press just after a slider has moved is meant for the font that is on its way.
byId("keep").addEventListener("click", (event) => {
  if (!opened.drawing) return;
  event.stopImmediatePropagation();
  settledFont().then(() => byId("keep").click(), () => {});
}, { capture: true });
byId("hero").maxLength = MAX_TEXT_LENGTH;
byId("hero").addEventListener("input", ({ target }) => change({ text: target.value }, "text"));
