// Which text gets the reader's size and spacing: running text that has room to grow. The rest keeps its size.

const LONG = 80; // characters outside links, from which a block is running text
const MIN_WIDTH = 14; // em of the reader's size, or else
const MIN_SHARE = 0.7; // of the window
const SLACK_PX = 4;
const HEADING_SIZE = 1.15; // times the reader's, at least
const HEADING_SPACING = 1.25;
const MAX_ROUNDS = 3; // of boxes within boxes
const HEADINGS = "h1, h2, h3, h4, h5, h6";
const PARAGRAPHS = `p, li, dt, dd, blockquote, ${HEADINGS}`;
const GROUPS = "ul, ol, dl, li, dd, blockquote, header, hgroup";
const CONTROLS = "nav, button, label, summary, [role=navigation], [role=menu], [role=button], [role=tooltip]";

const isInline = (element) => /^(inline|contents|ruby.*)$/.test(getComputedStyle(element).display);
const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
const overflowOf = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];

function blockOf(element) {
  for (const one of selfAndAncestors(element)) if (!isInline(one)) return one;
  return document.documentElement;
}

/** What a paragraph shares with its neighbours, even if it is in a list or has a wrapper of its own. */
function columnOf(block) {
  const isWrapper = (one) => one.matches(GROUPS) || one.childElementCount === 1;
  const beside = block.matches(HEADINGS) && parentOf(block)?.querySelector("p") === null ? parentOf(block) : block;
  for (const one of selfAndAncestors(parentOf(beside))) if (one === document.body || !isWrapper(one)) return one;
  return document.documentElement;
}

/** The block and the boxes around it that it could overflow, innermost first. None if it may not grow at all. */
function boxesAround(block) {
  const boxes = [];
  for (const box of selfAndAncestors(block)) {
    const { overflowY, position } = getComputedStyle(box);
    if (box === document.body || box === document.documentElement || /auto|scroll/.test(overflowY)) break;
    if (overflowY === "visible" && box !== block && box.clientHeight >= innerHeight - SLACK_PX) break;
    if (position === "absolute" || position === "fixed") return null;
    boxes.push(box);
  }
  return boxes;
}

class Prose {
  #marks;
  #holders = new WeakMap(); // of each block: the elements that hold its text
  #set = new WeakMap(); // the blocks that have the layout, with the elements that were marked for it
  #cramped = new WeakSet();
  #columns = new WeakSet(); // those with running text
  #short = new WeakMap(); // of each other column: its paragraphs, which follow if it gets some
  #hidden;

  /** `onShown` is given the elements in a block that had no size when it was first seen. */
  constructor(marks, onShown) {
    this.#marks = marks;
    this.#hidden = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        if (!contentRect.width) continue;
        this.#hidden.unobserve(target);
        onShown(this.#holders.get(target));
      }
    });
  }

  stop() {
    this.#hidden.disconnect();
  }

  /** True for a holder of running text. */
  includes(holder) {
    const block = blockOf(holder);
    return this.#set.has(block) && !block.matches(HEADINGS);
  }

  /** Lays out the blocks of these holders. `changed` is given the holders whose font must follow. */
  add(holders, changed) {
    const blocks = new Set();
    for (const holder of holders) {
      const block = blockOf(holder);
      remembered(this.#holders, block, () => new Set()).add(holder);
      if (!this.#set.has(block) && !this.#cramped.has(block)) blocks.add(block);
    }
    // All is measured before anything is changed, so that the page is laid out twice and not once for each block.
    const plans = [...this.#running(blocks)].map((block) => this.#plan(block)).filter(Boolean);
    const before = new Map(plans.flatMap(({ boxes }) => boxes).map((box) => [box, overflowOf(box)]));
    for (const { block, styles } of plans) {
      this.#set.set(block, [...styles.keys()]);
      styles.forEach((properties, element) => this.#marks.set(element, LAYOUT, properties));
    }
    const holdersOf = (some) => some.flatMap(({ block }) => [...this.#holders.get(block)]);
    changed(holdersOf(plans));

    for (let round = 0; round < MAX_ROUNDS; round++) {
      const spilling = this.#spilling(plans, before);
      if (!spilling.length) break;
      for (const { block } of spilling) {
        this.#set.get(block).forEach((element) => this.#marks.clear(element, LAYOUT));
        this.#set.delete(block);
        this.#cramped.add(block);
      }
      changed(holdersOf(spilling));
    }
  }

  #running(blocks) {
    const running = new Set();
    for (const block of blocks) {
      if (block.closest(CONTROLS)) continue;
      const holders = this.#holders.get(block);
      for (const holder of holders) if (!holder.isConnected) holders.delete(holder);
      const length = [...holders].reduce((sum, one) => sum + (one.closest("a[href]") ? 0 : ownText(one).length), 0);
      const long = length >= LONG && !block.matches(HEADINGS);
      if (!long && !block.matches(PARAGRAPHS)) continue;
      const column = columnOf(block);
      if (!block.getClientRects().length) {
        this.#hidden.observe(block);
      } else if (long || this.#columns.has(column)) {
        if (!this.#isRoomy(block)) continue;
        this.#columns.add(column);
        for (const one of [block, ...(this.#short.get(column) ?? [])]) running.add(one);
        this.#short.delete(column);
      } else {
        remembered(this.#short, column, () => new Set()).add(block);
      }
    }
    return running;
  }

  #isRoomy(block) {
    const { display, whiteSpace, writingMode } = getComputedStyle(block);
    if (/flex|grid/.test(display) || /^(nowrap|pre)$/.test(whiteSpace) || writingMode !== "horizontal-tb") return false;
    return block.clientWidth >= Math.min(MIN_WIDTH * SETTING.sizePx, MIN_SHARE * innerWidth);
  }

  #plan(block) {
    const holders = [...this.#holders.get(block)].filter((one) => one.isConnected);
    const boxes = holders.length && !this.#set.has(block) && this.#isRoomy(block) && boxesAround(block);
    if (!boxes) return null;
    const main = holders.reduce((most, one) => (ownText(one).length > ownText(most).length ? one : most));
    const heading = block.matches(HEADINGS);
    const scale = ((heading ? HEADING_SIZE : 1) * SETTING.sizePx) / sizeOf(main);
    if (!Number.isFinite(scale) || (heading && scale <= 1)) return null;

    const scaled = (element) => ({ "font-size": `${(sizeOf(element) * scale).toFixed(2)}px` });
    const spacing = heading
      ? { "line-height": String(HEADING_SPACING) }
      : { "line-height": String(SETTING.lineSpacing), "letter-spacing": "normal", "word-spacing": "normal" };
    const styles = new Map(holders.map((one) => [one, { ...scaled(one), ...(one === main && spacing) }]));
    for (const drawing of block.querySelectorAll("svg:has(text)")) {
      styles.set(drawing, { "font-size": `${sizeOf(drawing)}px` }); // its labels were made to fit
    }
    const own = { "font-size": `${(sizeOf(main) * scale).toFixed(2)}px`, ...spacing, "overflow-wrap": "break-word" };
    const { textAlign, maxWidth, display } = getComputedStyle(block);
    if (textAlign === "justify") own["text-align"] = "start";
    const holdsOnlyLines =
      /^(block|list-item)$/.test(display) && [...block.querySelectorAll(":scope > *")].every(isWithinLines);
    if (!heading && holdsOnlyLines && !/center|right|end/.test(textAlign)) {
      const measure = `${Math.round(SETTING.lineLength * SETTING.sizePx)}px`;
      own["max-width"] = /\d/.test(maxWidth) ? `min(${maxWidth}, ${measure})` : measure;
    }
    return { block, boxes, styles: styles.set(block, own) };
  }

  /** The plans whose text now overflows a box. A box is not blamed for what overflows one inside it. */
  #spilling(plans, before) {
    const fuller = new Map();
    const isFuller = (box) =>
      remembered(fuller, box, () => overflowOf(box).some((px, side) => px > before.get(box)[side] + SLACK_PX));
    const spilling = plans.filter(({ block, boxes }) => this.#set.has(block) && boxes.some(isFuller));
    const outer = new Set(spilling.flatMap(({ boxes }) => boxes.slice(boxes.findIndex(isFuller) + 1)));
    return spilling.filter(({ boxes }) => !outer.has(boxes.find(isFuller)));
  }
}

const isWithinLines = (element) => /^(inline|contents|none|math|ruby)/.test(getComputedStyle(element).display);
