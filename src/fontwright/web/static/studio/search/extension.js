// Adding letters to the font file that was chosen or dropped in.

import { byId } from "../../dom.js";
import { bytesOf, faceOf, useFace } from "../fonts.js";
import { about, json, latestOnly, reportIn, saveAs } from "../server.js";

const newSignal = latestOnly();
let upload = null;

/** `file` has a name and a body. A link has no room for a font, so a reloaded page has none. */
export function offerExtension(file) {
  byId("extension").hidden = !file;
  if (file !== upload) clear();
  upload = file;
}

/** Gives the signal for the next request. */
function clear() {
  byId("added-letters").hidden = byId("save-extension").hidden = true;
  byId("extension-status").textContent = "";
  return newSignal();
}

async function extend() {
  const signal = clear();
  byId("extension-status").textContent = "Adding letters…";
  const query = { name: upload.name, languages: byId("languages").value };
  const made = await json("studio/extension", query, { method: "POST", body: upload.body, signal });
  const bytes = bytesOf(made.font);
  const face = await faceOf(bytes).catch(() => null); // browsers turn down some fonts that are fine elsewhere
  signal.throwIfAborted();
  if (face) useFace(byId("extension"), face);
  byId("added-letters").textContent = [...made.added].join(" ");
  byId("added-letters").hidden = !face;
  byId("extension-status").textContent = made.report.join("\n");
  byId("save-extension").hidden = false;
  byId("save-extension").onclick = () => saveAs(new Blob([bytes]), made.file_name);
}

byId("languages").maxLength = about.max_words_length;
byId("extension").addEventListener("submit", (event) => {
  event.preventDefault();
  extend().catch(reportIn("extension-status"));
});
