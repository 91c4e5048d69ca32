// The shelf, or the book that the address names. A bookmark or a reload thus leads back into the book.

import { byId } from "../dom.js";
import { openBook } from "./book.js";
import { say, showShelf } from "./shelf.js";

async function fail(error) {
  byId("book").hidden = true;
  byId("shelf").hidden = false;
  history.replaceState(null, "", "books");
  await showShelf().catch(() => {});
  say(error.message);
}

const id = new URLSearchParams(location.search).get("book");
(id ? openBook(id, fail) : showShelf()).catch(fail);

// A page that the browser brings back from its cache would show an old place.
addEventListener("pageshow", (event) => event.persisted && location.reload());
