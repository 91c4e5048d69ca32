// Saving the design under a name, in a format, alone or as a family.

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
  if (!busy) byId("download-status").textContent = "";
}

async function save() {
  const response = await request("studio/download", { ...(await shownRecipe()), ...pick(["name", "format", "family"]) });
  const [, fileName] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  const url = URL.createObjectURL(await response.blob());
  element("a", { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), SAVING_MS);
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
  const family = byId("family").checked ? "1" : "";
  change({ name: byId("name").value, format: form.elements.format.value, family }, "download");
});
byId("name").maxLength = about.max_name_length;
