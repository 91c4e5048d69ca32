// The way into the reading session: this computer's readers, and a form for a new one.

import { byId, element } from "../dom.js";
import { addSuggestions } from "./combobox.js";
import { json, reportIn } from "./server.js";
import { state } from "./state.js";

const form = byId("enrol");
let busy = false;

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

addSuggestions(byId("reading-words"));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  const given = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(given) };
  byId("enrol-status").textContent = given.words ? "Finding the readable fonts of that look…" : "Getting ready…";
  await json("readers", {}, options).then(({ link }) => location.assign(link), reportIn("enrol-status"));
  busy = false;
});
// Back from a session, the browser may show this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && state.view === "reading" && showReaders());
