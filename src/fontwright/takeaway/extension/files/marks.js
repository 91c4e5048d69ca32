// Styling single elements. Each gets an attribute that names a rule of one constructed style sheet. No
// Content-Security-Policy applies to such a sheet, shadow trees can share it, and the page's own styles stay as they are.

const FONT = "data-fontwright-font";
const LAYOUT = "data-fontwright-layout";
const MAX_RESTORED = 20; // times for one element, so as not to fight a page for ever

class Marks {
  #sheet = new CSSStyleSheet();
  #rules = new Map();
  #given = { [FONT]: new WeakMap(), [LAYOUT]: new WeakMap() };
  #restored = new WeakMap();

  /** Pages replace the list of a tree's sheets, so this is called again and again. */
  adopt(root) {
    // Firefox lets an extension reach that list only from the page's side.
    const sheets = (root.wrappedJSObject ?? root).adoptedStyleSheets;
    if (!sheets.includes(this.#sheet)) sheets.push(this.#sheet);
  }

  set(element, attribute, properties) {
    const number = remembered(this.#rules, attribute + JSON.stringify(properties), () => {
      // What is important in a layer wins over all that is important outside one.
      const at = this.#sheet.insertRule(`@layer { [${attribute}="${this.#rules.size}"] {} }`);
      const { style } = this.#sheet.cssRules[at].cssRules[0];
      for (const [name, value] of Object.entries(properties)) style.setProperty(name, value, "important");
      return String(this.#rules.size);
    });
    this.#given[attribute].set(element, number);
    if (element.getAttribute(attribute) !== number) element.setAttribute(attribute, number);
  }

  clear(element, attribute) {
    this.#given[attribute].delete(element);
    element.removeAttribute(attribute);
  }

  /** Some frameworks strip the attributes that they did not write. */
  restore(element, attribute) {
    const [number, times] = [this.#given[attribute].get(element), this.#restored.get(element) ?? 0];
    if (number === undefined || element.hasAttribute(attribute) || times >= MAX_RESTORED) return;
    this.#restored.set(element, times + 1);
    element.setAttribute(attribute, number);
  }

  clearAll(roots) {
    for (const attribute of [FONT, LAYOUT]) {
      for (const root of roots) root.querySelectorAll(`[${attribute}]`).forEach((one) => this.clear(one, attribute));
    }
    this.#sheet.replaceSync("");
  }
}
