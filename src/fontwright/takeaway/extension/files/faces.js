// Which text gets the reader's font. It goes in front of the page's own, which still draws whatever it lacks.

const KEPT = [
  ...SETTING.keptTags,
  "input, textarea, select, [contenteditable]:not([contenteditable=false])",
  "mjx-container, .MathJax, .katex, .texhtml, [role=math], [role=code], .monaco-editor, .cm-editor, .CodeMirror",
].join();
const UNSEEN = "head, script, style, noscript, template";
const KEPT_FAMILY = new RegExp(SETTING.keptFamily, "i");
const WORDS = new RegExp(SETTING.words);
const OURS = new RegExp(`^"?(${SETTING.textFamily}|${SETTING.labelFamily})"?, `);

const firstFamily = (stack) => stack.split(",")[0].replace(/["']/g, "").trim().toLowerCase();

/** The page's choice of fonts for an element that has no mark itself, though it may inherit from one. */
const ownStack = (element) => getComputedStyle(element).fontFamily.replace(OURS, "");

class Faces {
  #faces = [];
  #ofThePage = new Set();
  #usedForWords = new Set();

  /** Frames without text never pay for decoding the fonts. */
  install() {
    if (!this.#faces.length) {
      this.#faces = SETTING.faces.map(({ family, weight, style, base64 }) => {
        return new FontFace(family, Uint8Array.fromBase64(base64), { weight, style });
      });
    }
    for (const face of this.#faces) if (!document.fonts.has(face)) document.fonts.add(face);
  }

  uninstall() {
    for (const face of this.#faces) document.fonts.delete(face);
  }

  /** Learns from texts and their stacks. True if a font that might have held icons has turned out to hold letters. */
  learn(texts) {
    document.fonts.forEach((face) => this.#ofThePage.add(firstFamily(face.family)));
    let news = false;
    for (const { stack, text } of texts) {
      const family = firstFamily(stack);
      if (this.#usedForWords.has(family) || !WORDS.test(text)) continue;
      this.#usedForWords.add(family);
      news ||= this.#ofThePage.has(family);
    }
    return news;
  }

  mayReplace(stack) {
    const family = firstFamily(stack);
    if (!stack || KEPT_FAMILY.test(family) || /(^|, )monospace$/.test(stack)) return false;
    return this.#usedForWords.has(family) || !this.#ofThePage.has(family);
  }
}
