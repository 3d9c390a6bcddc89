/**
 * Users' Markdown, in a page or as a handout on the players' screens. The server sends it as a tree, and only the
 * elements named here are ever made of it.
 */

import { h, lazy, patch } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { pictureView } from "../../kit/pictures/views.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/** @type {Map<Wire.Element["kind"], keyof HTMLElementTagNameMap>} */
const TAGS = new Map([
  ["paragraph", "p"],
  ["quote", "blockquote"],
  ["bullets", "ul"],
  ["item", "li"],
  ["rule", "hr"],
  ["typed", "pre"],
  ["strong", "strong"],
  ["emphasis", "em"],
  ["struck", "s"],
  ["code", "code"],
  ["break", "br"],
]);

/**
 * What the GM's notes do where they are read. Without one, a link is only its words.
 * @typedef {object} Reader
 * @property {string | null} [case]
 * @property {string} [place] Its title, where the page around them does not have it.
 * @property {(name: string) => unknown} follow
 * @property {(text: string) => Child} [send] The way to send the table a line that is set out for reading aloud.
 */

/**
 * @param {Wire.Element[] | undefined} elements
 * @param {string} [look] A class.
 * @param {Reader} [reader]
 */
export function proseView(elements, look, reader) {
  if (!elements?.length) return null;
  const draw = () => elements.map((element) => elementView(element, reader));
  const whose = reader && { "data-notes-in": reader.case ?? "", "data-place": reader.place };
  return lazy(h("div", { class: [look, "rc-prose"], ...whose }), [elements, reader?.case], draw);
}

/**
 * What players read of a clue. One that is only plain text has no page.
 * @type {(state: Wire.StateView, clue: Wire.ClueView) => Child}
 */
export function clueText(state, { id, text }) {
  const body = state.clue_pages?.[id]?.body;
  return body ? proseView(body, "rc-typescript") : text && h("div", { class: "rc-typescript rc-typed" }, text);
}

/** @type {(element: Wire.Element, reader?: Reader) => Child} */
function elementView({ kind, text = "", children = [], picture, start = 1, name = "", aloud }, reader) {
  if (kind === "table") return tableView(children, reader);
  if (kind === "link" && reader) return linkView(text, name, reader);
  const inside = [text, children.map((child) => elementView(child, reader))];
  if (aloud) return h("blockquote", { class: "rc-aloud" }, inside, reader?.send?.(aloud));
  if (kind === "picture") return picture && pictureView(picture, text || t("casebook.picture"));
  if (kind === "numbers") return h("ol", { start }, inside);
  // A heading in a clue is no heading of the page around it.
  if (kind === "heading") return h("p", { class: "rc-prose-heading" }, inside);
  const tag = TAGS.get(kind);
  return tag ? h(tag, null, inside) : inside;
}

/** @type {(text: string, name: string, reader: Reader) => HTMLElement} */
function linkView(text, name, reader) {
  const look = { class: "rc-link", title: name === text ? null : name };
  if (/^https?:\/\//i.test(name)) return h("a", { ...look, href: name, target: "_blank", rel: "noreferrer" }, text);
  return h("button", { ...look, onclick: () => reader.follow(name) }, text);
}

/** @type {(rows: Wire.Element[], reader?: Reader) => HTMLElement} */
function tableView([head, ...body], reader) {
  /** @type {(row: Wire.Element, tag: "th" | "td") => HTMLElement} */
  const rowView = ({ children: cells = [] }, tag) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(tag, null, elementView(cell, reader))),
    );
  const rows = body.map((row) => rowView(row, "td"));
  return h("table", null, h("thead", null, rowView(head, "th")), h("tbody", null, rows));
}

/** @typedef {(root: HTMLElement, close: () => unknown) => {destroy: () => void}} Mount */

/**
 * A phone that was asleep opens the last one that it missed, once it has caught up.
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {(mount: Mount) => unknown} open Shows it, in place of the last one.
 */
export function watchHandouts(client, open) {
  /** @type {{id: string, seq: number} | null} */
  let due = null;

  function openDue() {
    const showing = due;
    due = null;
    if (showing && client.state?.clues[showing.id])
      open((root, close) => mountHandout(root, client, { ...showing, close }));
  }

  client.on("entry", ({ seq, events, replay }) => {
    const shown = events.find((event) => event.type === "clue_shown");
    if (!shown || client.role === "gm") return;
    due = { id: shown.clue, seq };
    if (!replay) openDue();
  });
  client.on("frame", ({ type }) => type === "caught_up" && openDue());
}

/**
 * It follows what the GM rewrites, and closes if it is taken back.
 * @param {HTMLElement} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{id: string, seq: number, close: () => unknown}} showing
 */
function mountHandout(root, client, { id, seq, close }) {
  const element = root.appendChild(h("article", { class: "recamara rc-shown", "data-handout": id }));

  function draw() {
    const { state } = client;
    const clue = state?.clues[id];
    if (!clue) return void close();
    patch(
      element,
      clue.place && h("p", { class: "rc-heading" }, clue.place),
      clue.title && h("h3", null, clue.title),
      clueText(state, clue),
      client.role === "player" && h("p", { class: "rc-hint" }, t("handout.kept")),
      h("button", { class: "rc-primary", "data-do": "close", onclick: close }, t("common.close")),
    );
  }

  const stops = [
    client.on("state", draw),
    client.on("entry", ({ events }) => events.some((event) => event.type === "undone" && event.seq === seq) && close()),
  ];
  draw();
  return {
    destroy() {
      for (const stop of stops) stop();
      element.remove();
    },
  };
}
