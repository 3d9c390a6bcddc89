/** A document's headings, each with what it is taken for. One click says otherwise, for one or for all under another. */

import { h } from "../../kit/dom.mjs";
import { t, term } from "../../kit/i18n.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {Wire.OutlineHeading["kind"]} Kind
 * @typedef {(said: Record<string, Kind>) => unknown} Say Takes kinds by key, as `import_case` does.
 * @typedef {{heading: Wire.OutlineHeading, under: Branch[]}} Branch
 */

/** @type {Kind[]} */
const USUAL = ["place", "people", "person", "clue", "notes"];
/** @type {Wire.OutlineHeading} */
const TOP = { key: "top", title: "", kind: "case", depth: -1, line: 0 };

/**
 * @param {Wire.OutlineHeading[]} headings
 * @param {Say} say
 * @param {(heading: Wire.OutlineHeading) => Child} details What came of one.
 */
export function outlineView(headings, say, details) {
  /** @type {(branch: Branch) => Child} */
  function underView({ heading: parent, under }) {
    const keys = [`${parent.key}/*`, ...under.map(({ heading }) => heading.key)];
    const kinds = new Set(under.map(({ heading }) => heading.kind));
    const label = t("outline.all", { count: under.length });
    const sayOfAll = (/** @type {Kind} */ kind) => say(Object.fromEntries(keys.map((key) => [key, kind])));
    const all = kindsView(label, offered(parent), kinds.size === 1 ? [...kinds][0] : null, sayOfAll);
    return h(
      "ul",
      { class: "rc-outline" },
      under.length > 1 && h("li", { key: "all", "data-all-under": parent.title }, line("rc-hint", label, all)),
      under.map((branch) => branchView(branch, parent)),
    );
  }

  /** @type {(branch: Branch, parent: Wire.OutlineHeading) => Child} */
  function branchView(branch, parent) {
    const { key, title, kind } = branch.heading;
    const kinds = kindsView(title, offered(parent, kind), kind, (picked) => say({ [key]: picked }));
    return h(
      "li",
      { key, "data-heading": title, "data-is": kind },
      line("rc-outline-title", title, kinds),
      details(branch.heading),
      branch.under.length > 0 && underView(branch),
    );
  }

  return headings.length > 0 && underView(treeOf(headings));
}

/** @type {(look: string, title: string, kinds: Child) => HTMLElement} */
const line = (look, title, kinds) => h("div", { class: "rc-outline-line" }, h("span", { class: look }, title), kinds);

/** @type {(label: string, kinds: Kind[], current: Kind | null, pick: (kind: Kind) => unknown) => HTMLElement} */
function kindsView(label, kinds, current, pick) {
  /** @param {Kind} kind */
  const button = (kind) =>
    h(
      "button",
      { key: kind, "data-kind": kind, "aria-pressed": kind === current, onclick: () => pick(kind) },
      term("heading_kind", kind),
    );
  return h("div", { class: "rc-steps", role: "group", "aria-label": label }, kinds.map(button));
}

/**
 * The rarer kinds come first, so that the usual ones stay in their columns.
 * @type {(parent: Wire.OutlineHeading, current?: Kind) => Kind[]}
 */
function offered(parent, current) {
  /** @type {(Kind | false)[]} */
  const rare = [
    (current === "case" || (Boolean(current) && parent === TOP)) && "case",
    (current === "people" || current === "investigators") && "investigators",
    ["person", "clue", "part"].includes(parent.kind) && "part",
  ];
  return [...rare.filter((kind) => kind !== false), ...USUAL];
}

/** @type {(headings: Wire.OutlineHeading[]) => Branch} */
function treeOf(headings) {
  /** @type {Branch[]} */
  const path = [{ heading: TOP, under: [] }];
  for (const heading of headings) {
    const branch = { heading, under: [] };
    path[heading.depth].under.push(branch);
    path[heading.depth + 1] = branch;
  }
  return path[0];
}
