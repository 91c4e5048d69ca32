// Saving the design under a name, in a format, alone or as a family, static or variable.

import { byId, element } from "../dom.js";
import { about, reportIn, request } from "./server.js";
import { change, pick, state } from "./state.js";

const SAVING_MS = 60_000; // for which the browser may still be reading the file
const form = byId("download");
let shownRecipe;
let busy = false;

/** `shown` resolves to the recipe of the font on the page. */
export function showDownload(shown) {
  shownRecipe = shown;
  if (byId("name").value !== (state.name ?? "")) byId("name").value = state.name ?? "";
  form.elements.format.value = state.format ?? "ttf";
  byId("family").checked = Boolean(state.family);
  byId("variable").checked = Boolean(state.variable);
  form.querySelector("[value=otf]").disabled = Boolean(state.variable);
  if (!busy) byId("download-status").textContent = "";
}

export function saveAs(blob, fileName) {
  const url = URL.createObjectURL(blob);
  element("a", { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), SAVING_MS);
}

async function save() {
  const choices = pick(["name", "format", "family", "variable"]);
  const response = await request("studio/download", { ...(await shownRecipe()), ...choices });
  const [, fileName] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  saveAs(await response.blob(), fileName);
  byId("download-status").textContent = `Downloaded ${fileName}.`;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  byId("download-status").textContent = "Making the file…";
  await save().catch((error) => {
    byId("download-status").textContent = "";
    reportIn("download-status")(error);
  });
  busy = false;
});
form.addEventListener("input", () => {
  const [family, variable] = ["family", "variable"].map((id) => (byId(id).checked ? "1" : ""));
  const chosen = form.elements.format.value;
  const format = variable && chosen === "otf" ? "ttf" : chosen;
  change({ name: byId("name").value, format, family, variable }, "download");
});
byId("name").maxLength = about.max_name_length;
