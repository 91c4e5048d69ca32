// Starting from a style: that of a candidate, or of a font file that is chosen or dropped in.

import { byId, element } from "../../dom.js";
import { offerExtension } from "./extension.js";
import { faceOf, useFace, widened } from "../fonts.js";
import { notify } from "../notice.js";
import { json, latestOnly, reportIn, requireUploadable } from "../server.js";
import { go, href, pick, sampleText, state } from "../state.js";

const MAX_SHOWN_NAME = 100; // characters
const fonts = new Map(); // by style; a link has no room for the font itself, so a reloaded page shows only its name
let upload; // the last file, with its style
const newSignal = latestOnly();

export const likeThis = {
  /** The candidates near `font`, with its tuning. */
  href: (font, words = "") => href({ words, like: font.style, from: font.name, ...pick(["file"]), ...font.tuning }),
  remember: (font) => fonts.set(font.style, font),
};

export function licenceReminder() {
  const source = state.file?.slice(0, MAX_SHOWN_NAME) ?? "the font that you started from";
  return `The licence of ${source} governs any font that you make from it. Check that it allows derived fonts.`;
}

export function showOrigin() {
  byId("origin").hidden = !state.like;
  offerExtension(state.like && upload?.style === state.like ? upload : null);
  if (!state.like) return;
  const font = fonts.get(state.like);
  byId("origin-name").textContent = state.from?.slice(0, MAX_SHOWN_NAME) ?? "A font";
  byId("origin-sample").hidden = !font;
  byId("origin-sample").textContent = sampleText();
  if (font) showSample(font, state.like);
  byId("origin-licence").textContent = state.file ? licenceReminder() : "";
  byId("origin-kept").hidden = !state.like.includes(".source-");
  byId("forget-origin").href = href(pick(["words"]));
  const seen = [...(state.seen ?? "").matchAll(/([^,:]+):(\d{1,3})/g)];
  byId("impressions").hidden = seen.length === 0;
  byId("impressions").replaceChildren(...seen.map(impression));
}

async function showSample(font, style) {
  useFace(byId("origin"), font.face);
  const wider = await widened(font, sampleText()).catch(() => font);
  fonts.set(style, wider);
  if (state.like === style) useFace(byId("origin"), wider.face);
}

function impression([, label, percent]) {
  const bar = element("span.bar", { style: { "--share": `${percent}%` } });
  return element("li", {}, element("span", {}, label), bar, element("span.quiet", {}, `${percent}\u00a0%`));
}

/** Resolves to the impressions and the style of a font file, and its bytes. */
export async function describe(file, signal) {
  requireUploadable(file);
  const body = await file.arrayBuffer();
  return { body, ...(await json("studio/description", { name: file.name }, { method: "POST", body, signal })) };
}

export async function startFrom(file) {
  const signal = newSignal();
  byId("trouble").textContent = "";
  byId("file-status").textContent = `Looking at ${file.name}…`;
  try {
    const { name } = file;
    const { body, impressions, style } = await describe(file, signal);
    const face = await faceOf(body).catch(() => null); // browsers turn down some fonts that are fine to describe
    fonts.set(style, face && { face });
    upload = { style, name, body };
    const seen = Object.entries(impressions).map(([label, share]) => `${label}:${Math.round(100 * share)}`);
    go(href({ like: style, from: name, file: name, seen: `${seen}` }));
  } catch (error) {
    reportIn("trouble")(error);
    scrollTo(0, 0);
  } finally {
    if (!signal.aborted) byId("file-status").textContent = "";
  }
}

async function deleteOrigin() {
  await json("studio/description", pick(["like"]), { method: "DELETE" });
  go(byId("forget-origin").href);
  notify("Its outlines are deleted. Fonts that you made from it stay on the shortlist until you remove them.");
  byId("choose-file").focus();
}

byId("delete-origin").addEventListener("click", () => deleteOrigin().catch(reportIn("trouble")));
byId("choose-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files[0]) await startFrom(target.files[0]);
  target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").hidden = type !== "dragover";
    if (type === "drop" && event.dataTransfer.files[0]) startFrom(event.dataTransfer.files[0]);
  });
}
