// Follows a page as it changes, and restyles what is new just before it is drawn.

const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "contenteditable", FONT, LAYOUT],
};
const SMALL_TREE = 30; // elements; a new class on more than this is taken to leave their fonts as they were
const PATIENCE_MS = 300; // between looks at the whole page, or for custom elements that are not yet defined
const REST = 5; // times as long as the last look at the whole page took, before the next

const mayNameFonts = (element) =>
  element.localName === "style" ? /font|@import/i.test(element.textContent) : element.matches?.("[rel~=stylesheet]");

class Restyler {
  #marks = new Marks();
  #faces = new Faces();
  #prose = new Prose(this.#marks, (holders) => holders.forEach((holder) => this.#note(holder, false)));
  #observer = new MutationObserver((records) => records.forEach((record) => this.#notice(record)));
  #listening = new AbortController();
  #roots = new Set();
  #pending = new Map(); // elements, and whether all within them is to be looked at too
  #undefined = new Map(); // custom elements by name: they may yet get a shadow tree
  #stacks = new WeakMap(); // the page's own fonts for each element that got the reader's
  #stale = false; // the page's styles have changed
  #restedAt = 0;
  #frame = 0;
  #timer = 0;

  constructor() {
    this.#watch(document);
    for (const child of document.children) this.#note(child, true);
  }

  stop() {
    this.#observer.disconnect();
    this.#listening.abort();
    window.cancelAnimationFrame(this.#frame);
    window.clearTimeout(this.#timer);
    this.#prose.stop();
    this.#marks.clearAll(this.#roots);
    this.#faces.uninstall();
  }

  #watch(root) {
    if (this.#roots.has(root)) return;
    this.#roots.add(root);
    this.#observer.observe(root, WATCHED);
    const onLoad = ({ target }) => mayNameFonts(target) && this.#doubt();
    root.addEventListener("load", onLoad, { capture: true, signal: this.#listening.signal });
  }

  #notice({ type, target, attributeName, addedNodes }) {
    if (attributeName === FONT || attributeName === LAYOUT) return this.#marks.restore(target, attributeName);
    if (attributeName === "contenteditable" && target.isContentEditable) this.#release(target);
    if (attributeName) return this.#note(target, !target.getElementsByTagName("*")[SMALL_TREE]);
    for (const node of type === "characterData" ? [target] : addedNodes) {
      const isElement = node.nodeType === Node.ELEMENT_NODE;
      const element = isElement ? node : parentOf(node);
      if (element?.localName === "style" && mayNameFonts(element)) this.#doubt();
      else if (element) this.#note(element, isElement);
    }
  }

  /** An editor would save the marks with its text. */
  #release(editor) {
    for (const element of editor.querySelectorAll(`[${FONT}], [${LAYOUT}]`)) {
      for (const attribute of [FONT, LAYOUT]) this.#marks.clear(element, attribute);
    }
  }

  #note(element, deep) {
    this.#pending.set(element, deep || this.#pending.get(element));
    this.#frame ||= window.requestAnimationFrame(() => this.#restyle());
  }

  #doubt() {
    this.#stale = true;
    this.#lookLater();
  }

  #lookLater() {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      if (this.#stale && performance.now() >= this.#restedAt) {
        this.#stale = false;
        for (const child of document.children) this.#note(child, true);
      }
      for (const [name, elements] of this.#undefined) {
        for (const one of elements) {
          if (one.isConnected && !one.matches(":defined")) break;
          elements.delete(one);
          this.#note(one, true);
        }
        if (!elements.size) this.#undefined.delete(name);
      }
      if (this.#stale || this.#undefined.size) this.#lookLater();
    }, PATIENCE_MS);
  }

  #restyle() {
    const [start, whole] = [performance.now(), this.#pending.get(document.documentElement)];
    this.#frame = 0;
    const { texts, kept } = this.#gather();
    for (const root of this.#roots) {
      if (root.isConnected) this.#marks.adopt(root);
      else this.#roots.delete(root);
    }
    for (const element of [...texts.keys(), ...kept]) {
      this.#marks.clear(element, FONT);
      this.#stacks.delete(element);
    }
    const found = [...texts].map(([element, text]) => ({ element, text, stack: ownStack(element) }));
    if (found.length && this.#faces.learn(found)) this.#doubt();
    const holders = [];
    for (const { element, stack } of found) {
      if (this.#faces.mayReplace(stack)) {
        this.#stacks.set(element, stack);
        holders.push(element);
      } else {
        kept.push(element);
      }
    }
    if (holders.length) this.#faces.install();
    this.#setFonts(holders); // before anything is measured, or the page would shrink for a moment and lose its place
    this.#prose.add(holders, (changed) => this.#setFonts(changed));
    const heirs = kept.filter((one) => OURS.test(getComputedStyle(one).fontFamily)).map((one) => [one, ownStack(one)]);
    for (const [element, stack] of heirs) this.#marks.set(element, FONT, { "font-family": stack });
    if (whole) this.#restedAt = performance.now() + REST * (performance.now() - start);
  }

  #setFonts(holders) {
    const replaced = [...holders].filter((holder) => this.#stacks.has(holder));
    const families = replaced.map((one) => (this.#prose.includes(one) ? SETTING.textFamily : SETTING.labelFamily));
    replaced.forEach((holder, index) =>
      this.#marks.set(holder, FONT, { "font-family": `"${families[index]}", ${this.#stacks.get(holder)}` }),
    );
  }

  /** Among the pending elements: those that hold text, and the outermost of those that keep their font. */
  #gather() {
    const [texts, kept, seen] = [new Map(), [], new Map()];
    const outside = (one) => ![...selfAndAncestors(parentOf(one))].some((above) => above.matches(`${KEPT}, ${UNSEEN}`));
    const queue = [...this.#pending].filter(([element]) => element.isConnected && outside(element));
    this.#pending.clear();
    if (document.designMode === "on") queue.length = 0;
    for (const [element, deep] of queue) {
      if (seen.get(element) || (seen.has(element) && !deep) || element.matches(UNSEEN)) continue;
      seen.set(element, deep);
      if (element.matches(KEPT)) {
        kept.push(element);
        continue;
      }
      const text = ownText(element);
      if (text) texts.set(element, text);
      if (!deep) continue;
      const shadow = shadowOf(element);
      if (shadow) this.#watch(shadow);
      if (!element.matches(":defined")) {
        remembered(this.#undefined, element.localName, () => new Set()).add(element);
        this.#lookLater();
      }
      for (const parent of shadow ? [element, shadow] : [element]) {
        for (let child = parent.firstElementChild; child; child = child.nextElementSibling) queue.push([child, true]);
      }
    }
    return { texts, kept };
  }
}

const SITE = siteOfTab();
let restyler = null;

function turn(on) {
  if (!on) restyler?.stop();
  restyler = on ? (restyler ?? new Restyler()) : null;
}

// Fontwright's own pages time and compare fonts, and say so with this element.
const isExempt = () => document.querySelector("meta[name=fontwright][content=keep-fonts]") !== null;
const follow = async () => turn((await isOn(SITE)) && !isExempt());

follow();
addEventListener("DOMContentLoaded", () => isExempt() && turn(false));
addEventListener("pageshow", ({ persisted }) => persisted && follow()); // no message reaches the back-forward cache
extension.runtime.onMessage.addListener(({ switched }, sender, answer) => {
  if (switched === SITE) follow();
  answer(SITE);
});
