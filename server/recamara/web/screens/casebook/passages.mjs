/** The passage of the GM's notes that is pointed at or selected, and the two buttons that make something of it. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { bareHtml } from "../case-file/rich-text.mjs";

/**
 * A passage, and whose notes it is in.
 * @typedef {{html: string, case: string, place?: string, clue?: string, person?: string}} Passage
 */

const NOTES = ".rc-prose[data-notes-in]";
const GAP = 8;
const HEADING = ".rc-prose-heading";

/**
 * @param {HTMLElement} root
 * @param {(what: "clue" | "person", passage: Passage) => unknown} make
 * @returns {() => void} Stops it.
 */
export function offerPassages(root, make) {
  /** @type {HTMLElement | null} */
  let pointed = null;
  const page = root.ownerDocument;
  const buttons = /** @type {const} */ (["clue", "person"]).map((what) =>
    h("button", { class: "rc-small", "data-do": `make_${what}`, onclick: () => take(what) }, t(`making.${what}`)),
  );
  // A press would otherwise end the selection before the click came.
  const tools = h("div", { class: "rc-passage-tools", onmousedown: (event) => event.preventDefault() }, buttons);

  /** What is selected, if that is within one text of notes. */
  function selected() {
    const selection = page.getSelection();
    const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : null;
    const notes = range && elementAt(range.commonAncestorContainer)?.closest(NOTES);
    return notes && root.contains(notes) ? range : null;
  }

  /** @param {HTMLElement | null} passage */
  function point(passage) {
    pointed?.classList.remove("rc-pointed");
    pointed = passage;
    const notes = passage?.closest(NOTES);
    if (!passage || !notes) return tools.remove();
    passage.classList.toggle("rc-pointed", !selected());
    if (tools.parentNode !== notes) notes.append(tools);
    // Beside its words if there is room, and otherwise over their middle, clear of the buttons in the margin.
    const words = page.createRange();
    words.selectNodeContents(passage.querySelector("li:scope > p") ?? passage);
    const [text, around, { width, height }] = [words, notes, tools].map((each) => each.getBoundingClientRect());
    const fits = text.right + GAP + width <= around.right;
    // In a list they stay in one column, so that a pointer which runs down it does not land on them.
    const beside = passage.matches("li") ? around.width - width : text.right + GAP - around.left;
    tools.style.left = `${fits ? beside : Math.max(0, around.width - width) / 2}px`;
    tools.style.top = `${text.top - around.top - (fits ? GAP / 2 : height)}px`;
  }

  /** @param {Event} event */
  function follow({ type, target }) {
    const [range, element] = [selected(), type === "selectionchange" ? null : /** @type {Element} */ (target)];
    const passage = passageAt(range ? elementAt(range.startContainer) : element);
    // The way to the buttons may cross a gap between passages.
    if (passage || (element && !pointed?.closest(NOTES)?.contains(element))) point(passage);
  }

  /** @param {"clue" | "person"} what */
  function take(what) {
    if (!pointed) return;
    const [range, from] = [selected(), pointed];
    const whose = (/** @type {string} */ name) =>
      from.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
    const html = range && !from.matches("tr") ? bareHtml(range.cloneContents()) : htmlOf(from);
    page.getSelection()?.removeAllRanges();
    point(null);
    make(what, {
      html,
      case: whose("notes-in") ?? "",
      place: whose("place"),
      clue: whose("clue"),
      person: whose("person"),
    });
  }

  const listening = new AbortController();
  for (const type of ["mouseover", "click"]) root.addEventListener(type, follow, { signal: listening.signal });
  page.addEventListener("selectionchange", follow, { signal: listening.signal });
  return () => listening.abort();
}

/** @type {(node: Node) => Element | null} */
const elementAt = (node) => (node.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : node.parentElement);

/** @type {(element: Element | null) => HTMLElement | null} A row or a bullet, or else a whole block. */
function passageAt(element) {
  return element?.closest(`${NOTES} :is(tbody tr, li), ${NOTES} > :is(p, blockquote, pre)`) ?? null;
}

/** @type {(passage: HTMLElement) => string} A row goes with its table's head, and a heading with what is under it. */
function htmlOf(passage) {
  if (passage.matches("tr"))
    return `<table>${[passage.closest("table")?.rows[0] ?? passage, passage].map(bareHtml).join("")}</table>`;
  if (passage.matches("li")) return Array.from(passage.childNodes, bareHtml).join("");
  if (!passage.matches(HEADING)) return bareHtml(passage);
  let html = `<p>${bareHtml(h("b", null, passage.textContent))}</p>`;
  for (let next = passage.nextElementSibling; next && !next.matches(HEADING); next = next.nextElementSibling)
    html += bareHtml(next);
  return html;
}
