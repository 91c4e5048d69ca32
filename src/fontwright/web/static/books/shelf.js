// A reader's books, and what the test in them has shown.

import { byId, element } from "../dom.js";
import { post, request } from "../reading/server.js";

const MAX_BYTES = 200_000_000; // the server's limit, known here so that a huge file is not even read
const SETTINGS = [
  [null, "Both by turns, for the test"],
  ["found", "Only your new setting"],
  ["usual", "Only your usual setting"],
];
let removing = null;

export const say = (message) => (byId("message").textContent = message);

/** A listener that shows the error that `task` throws. */
const reporting = (task) => (event) => task(event).catch((error) => say(error.message));

const addressOf = (id) => `books?${new URLSearchParams({ book: id })}`;

export async function showShelf() {
  draw((await request("books/shelf")).json());
}

function draw({ books, test, earlier, outdated, outlook }) {
  byId("shelf").hidden = false;
  byId("invitation").hidden = books.length > 0;
  byId("add").classList.toggle("primary", books.length === 0);
  byId("volumes").replaceChildren(...books.map(volume));
  const small = (...content) => element("p.quiet.small", {}, ...content);
  const sections = [
    outdated && renewal(),
    test ? progress(test) : untested(outlook),
    earlier.map((old) => small(`With earlier settings, from ${old.began}: ${old.headline} ${old.tally}`)),
    (test?.screens || earlier.length > 0) &&
      small(
        element("a", { href: "report" }, "Your report"),
        " has this too. ",
        element("a", { href: "books/screens.csv", download: "" }, "Export the screens as CSV"),
      ),
  ];
  byId("test").replaceChildren(...sections.flat().filter(Boolean));
}

function volume({ id, title, words, percent_read: percent, note }) {
  const remove = element("button.button.plain", { "aria-label": `Remove ${title}` }, "Remove");
  remove.addEventListener("click", () => {
    removing = id;
    byId("removal-title").replaceChildren("Remove ", element("bdi", {}, title), "?");
    byId("removal").showModal();
  });
  const place = percent === 100 ? "Finished" : `At ${percent}\u00a0%`;
  return element(
    "li.card",
    {},
    element(
      "div",
      {},
      element("a.title", { href: addressOf(id), translate: "no" }, element("bdi", {}, title)),
      element("p.quiet.small", {}, `${place} · ${words.toLocaleString("en")} words`),
      note && element("p.quiet.small", {}, note),
    ),
    remove,
  );
}

function untested(outlook) {
  return element(
    "section",
    {},
    element("p.eyebrow", {}, "The test"),
    element("h2", {}, "There is nothing to test yet."),
    element(
      "p",
      {},
      "Your books come in your usual setting, and nothing is timed. ",
      element("a", { href: "./" }, "Find a new setting"),
      ", and from then on the two take turns.",
    ),
    element("p.quiet.small", {}, outlook),
  );
}

function progress(test) {
  const { headline, explanation, tally, outlook, screens, screens_needed: needed, usual_name: usual, settled } = test;
  const how = `Your new setting and your usual one, ${usual}, take turns every few screens, in an order set by chance. Neither is named, so read them alike. Pause, skip and turn back as you like: such screens do not count.`;
  return element(
    "section",
    {},
    element("p.eyebrow", {}, "The test"),
    element("h2", {}, screens ? headline : "It begins when you read."),
    element("p", {}, screens ? explanation : how),
    screens > 0 && !settled && element("progress", { value: screens, max: needed, "aria-label": "Reading done" }),
    element("p.quiet.small", {}, tally),
    element("p.quiet.small", {}, outlook),
    settingChoice(test),
  );
}

function settingChoice({ fixed, settled }) {
  const option = ([value, label]) => {
    const input = element("input", { type: "radio", name: "setting" });
    input.checked = value === fixed;
    input.addEventListener("change", reporting(() => post("books/setting", JSON.stringify({ fixed: value }))));
    return element("label", {}, input, label);
  };
  return element("fieldset", {}, element("legend", {}, "Read in"), SETTINGS.slice(settled ? 1 : 0).map(option));
}

function renewal() {
  const button = element("button.button", {}, "Test my present settings");
  const renew = async () => {
    draw(await post("books/renew"));
    say("Your books now test your present settings.");
    byId("add").focus();
  };
  button.addEventListener("click", reporting(renew));
  const why =
    "Your settings have changed since this test began. It goes on with the two that it began with. A test of the present ones starts from nothing, and this one’s result is kept.";
  return element("section.card", {}, element("p", {}, why), button);
}

async function add({ target: input }) {
  const [file] = input.files;
  if (!file) return;
  byId("add").disabled = true;
  try {
    if (file.size > MAX_BYTES) throw new Error(`${file.name} is larger than 200 MB, the limit for a book.`);
    say(`Opening ${file.name}…`);
    const path = `books/file?${new URLSearchParams({ name: file.name })}`;
    const { id } = (await request(path, { method: "POST", body: await file.arrayBuffer() })).json();
    await showShelf();
    say("");
    document.querySelector(`a[href="${addressOf(id)}"]`).focus();
  } finally {
    input.value = "";
    byId("add").disabled = false;
  }
}

async function remove() {
  byId("removal").close();
  await request(`books/${removing}`, { method: "DELETE" });
  await showShelf();
  say("The book is removed.");
  byId("add").focus();
}

byId("add").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", reporting(add));
byId("keep").addEventListener("click", () => byId("removal").close());
byId("remove").addEventListener("click", reporting(remove));
