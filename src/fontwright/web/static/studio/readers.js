// The way into the reading session: this computer's readers, and a form for a new one.

import { byId, element } from "../dom.js";
import { addSuggestions } from "./combobox.js";
import { json, reportIn, requireUploadable } from "./server.js";
import { state } from "./state.js";
import { reportWords } from "./unknown.js";

const form = byId("enrol");
let busy = false;
let usualFile = null; // counts for as long as the field shows its name

export function showReaders() {
  byId("reading-words").value = state.words ?? "";
  byId("enrol-status").textContent = "";
  json("readers").then((readers) => {
    byId("known-readers").hidden = readers.length === 0;
    byId("readers").replaceChildren(...readers.map(row));
  }, reportIn("trouble"));
  return "For reading";
}

function row({ name, link, words, progress }) {
  const action = (spec, label, href) => element(spec, { href, "aria-label": `${label}: ${name}` }, label);
  return element(
    "li",
    {},
    element("div", {}, element("strong", {}, name), element("p.quiet.small", {}, words && `“${words}”, `, progress)),
    action("a.button.plain", "Report", `${link}report#in-studio`),
    action("a.button", "Carry on", link),
  );
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

async function enrol() {
  const given = Object.fromEntries([...new FormData(form)].filter(([key, value]) => key === "name" || value.trim()));
  byId("enrol-status").textContent = given.words ? "Finding the readable fonts of that look…" : "Getting ready…";
  if (usualFile && given.usual === usualFile.name) {
    requireUploadable(usualFile);
    given.usual_file = { name: usualFile.name, data: await base64Of(usualFile) };
  }
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(given) };
  location.assign((await json("readers", {}, options)).link);
}

byId("choose-usual").addEventListener("click", () => byId("usual-file").click());
byId("usual-file").addEventListener("change", ({ target }) => {
  if (!target.files[0]) return;
  [usualFile] = target.files;
  byId("usual").value = usualFile.name;
  target.value = "";
});
addSuggestions(byId("reading-words"));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  await enrol().catch(reportWords("enrol-status", byId("reading-words"), () => byId("enrol-status").replaceChildren()));
  busy = false;
});
// Back from a session, the browser may show this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && state.view === "reading" && showReaders());
