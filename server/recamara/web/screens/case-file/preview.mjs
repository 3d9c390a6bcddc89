/** What the server understood of a case file, and what it found wrong. */

import { h } from "../../kit/dom.mjs";
import { hintView, selectView } from "../../kit/forms/form-state.mjs";
import { t, talentName, term, traitName } from "../../kit/i18n.mjs";
import { foldView, tag } from "../../kit/widgets.mjs";
import { changesView, toldView } from "./changes.mjs";
import { outlineView } from "./outline.mjs";

/** @import { Child, EventAt } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<{case: string, tell: string[], title: string, pointed: string}>} Draft
 *
 * @typedef {object} Choices What the GM has said that some headings are.
 * @property {Record<string, string | null>} made By a part's key: the id of what it is, or null if it is new.
 * @property {(key: string, same: string | null) => unknown} make
 * @property {import("./outline.mjs").Say} say
 *
 * @typedef {{state: Wire.StateView, rulebook: Wire.RulebookResult}} Table
 */

/** @type {Partial<Record<Wire.CasePart["change"], import("../../kit/widgets.mjs").Tone>>} */
const TONES = { new: "good", changed: "warn", removed: "bad", kept: "secret", returns: "good" };
const GONE = ["removed", "kept"];

/**
 * @param {Wire.FileProblem[]} problems
 * @param {{numbered?: boolean}} [look] What was pasted as rich text has no lines that its author could count.
 */
export function problemsView(problems, { numbered = true } = {}) {
  const lines = problems.map(({ line, file, kind, value = "", blocks }) =>
    h(
      "li",
      { class: blocks ? "rc-problem" : "rc-doubt", "data-problem": kind },
      numbered &&
        line > 0 && [h("strong", null, t(file ? "case_file.line_of" : "case_file.line", { line, file })), " "],
      t(`file_problem.${kind}`, { value }),
    ),
  );
  return lines.length > 0 && h("ul", { class: "rc-file-problems", "aria-label": t("case_file.problems") }, lines);
}

/**
 * The changes to what players already have, each with the box that applies it.
 * @param {Draft} draft Has the ids that are ticked in `tell`.
 * @param {Wire.PreviewCaseResult} preview
 * @param {Wire.RulebookResult} rulebook
 */
function tellingView(draft, { parts }, rulebook) {
  const rows = parts.flatMap(({ id, title, told, text }) => (id && told ? [{ id, title: title || text, told }] : []));
  const tickAll = (/** @type {EventAt<HTMLInputElement>} */ event) =>
    draft.set("tell", new Map(rows.map(({ id }) => [id, event.currentTarget.checked])));
  const all = { type: "checkbox", name: "tell_all", ".checked": draft.ticked("tell").length === rows.length };
  return (
    rows.length > 0 &&
    draft.group(
      "told",
      t("case_file.told"),
      hintView(t("case_file.told_hint")),
      rows.length > 1 &&
        h("label", { class: "rc-check" }, h("input", { ...all, onchange: tickAll }), t("case_file.tell_all")),
      rows.map(({ id, title, told }) =>
        h(
          "div",
          { class: "rc-file-told", key: id },
          draft.tickBox("tell", id, h("strong", null, title)),
          h("div", { class: "rc-file-changes" }, toldView(told, rulebook)),
        ),
      ),
    )
  );
}

/**
 * A new case is its outline, with what came of each heading. Over one that is there, what changes comes first.
 * @param {Draft} draft
 * @param {Wire.PreviewCaseResult} preview
 * @param {Table} table
 * @param {Choices} choices
 * @param {{numbered: boolean}} look
 */
export function previewView(draft, preview, table, choices, look) {
  const { parts, problems, outline = [], case: updated } = preview;
  const headingOf = (/** @type {Wire.FileProblem} */ { line, file, blocks }) =>
    updated || blocks ? null : outline.findLast((each) => each.file === file && each.line <= line);
  const problemsOf = Map.groupBy(problems, (problem) => headingOf(problem)?.key);
  const partsOf = Map.groupBy(updated ? [] : parts.filter(({ kind }) => kind !== "place"), ({ heading }) => heading);
  /** @type {(heading: Wire.OutlineHeading) => Child} */
  function details({ key, title }) {
    const rows = partsOf.get(key)?.map((part) => partView(part, table, choices, { under: title }));
    return [rows && h("ul", { class: "rc-file-parts" }, rows), problemsView(problemsOf.get(key) ?? [], look)];
  }
  const headings = outlineView(outline, choices.say, details);
  return [
    problemsView(problemsOf.get(undefined) ?? [], look),
    tellingView(draft, preview, table.rulebook),
    parts.length > 0 && summaryView(preview),
    updated
      ? [changesListView(draft, parts, table, choices), headings && foldView("outline", t("outline.title"), headings)]
      : headings && [h("p", { class: "rc-hint" }, t("outline.hint")), headings],
  ];
}

/** @param {Wire.PreviewCaseResult} preview */
function summaryView({ parts, case: updated }) {
  const count = (/** @type {Wire.CasePart["kind"][]} */ ...kinds) =>
    parts.filter(({ kind, change }) => kinds.includes(kind) && !GONE.includes(change)).length;
  const summary = [
    t("card.people", { count: count("investigator", "person") }),
    t("case_file.places", { count: count("place") }),
    t("card.clues", { count: count("clue") }),
  ];
  const hint = hintView(updated ? t("case_file.only_changes") : t("case_file.what_players_get"));
  return h("p", { "data-summary": true }, h("strong", null, summary.join(" · ")), " ", hint);
}

/** @param {Wire.CasePart} part */
const changeTag = ({ change }) => change !== "same" && tag(term("part_change", change), TONES[change]);

/**
 * @param {Wire.CasePart} part
 * @param {Table} table
 * @param {Choices} choices
 * @param {{under?: string}} [where] Its heading's title, in the outline of a new case. That it is new goes unsaid there.
 */
function partView(part, { state, rulebook }, choices, { under } = {}) {
  const facts = part.sheet ? personFacts(part.sheet) : clueFacts(part, rulebook);
  return h(
    "li",
    { key: part.key ?? part.id, "data-part": part.kind, "data-change": part.change },
    part.title !== under && h("strong", null, part.title),
    (under === undefined || part.change === "returns") && changeTag(part),
    under !== undefined && part.kind === "investigator" && tag(t("outline.in_sight"), "warn"),
    h("span", { class: "rc-hint" }, facts.filter(Boolean).join(" · ")),
    choiceView(part, state, choices),
    part.text &&
      !part.told && [
        part.sheet && h("p", { class: "rc-hint" }, t("case_file.for_player")),
        h("blockquote", null, part.text),
      ],
    changesView(part, rulebook),
  );
}

/** @type {(draft: Draft, parts: Wire.CasePart[], table: Table, choices: Choices) => Child} */
function changesListView(draft, parts, table, choices) {
  /** @type {(kind: Wire.CasePart["kind"]) => Wire.CasePart[]} */
  const all = (kind) => parts.filter((part) => part.kind === kind);
  const row = (/** @type {Wire.CasePart} */ part) => partView(part, table, choices);
  /** @type {(key: string, legend: string, rows: Wire.CasePart[], whole?: Wire.CasePart) => Child} */
  const group = (key, legend, rows, whole) =>
    (rows.length > 0 || (whole && whole.change !== "same")) &&
    draft.group(
      key,
      legend,
      whole && [changeTag(whole), changesView(whole, table.rulebook)],
      h("ul", { class: "rc-file-parts" }, rows.map(row)),
    );

  const changing = (/** @type {Wire.CasePart["kind"]} */ kind) =>
    all(kind).filter(({ change, told, key }) => change !== "same" || told || (key && key in choices.made));
  const [places, clues] = [all("place"), changing("clue")];
  const placeless = clues.filter((clue) => !places.some(({ title }) => title === clue.place));
  return [
    group("case", t("case_file.the_case"), [], all("case")[0]),
    group("investigators", t("case_file.investigators"), changing("investigator")),
    group("people", t("case_file.people"), changing("person")),
    group("placeless", t("case_file.no_place"), placeless),
    places.map((place) =>
      group(
        `place ${place.title}`,
        place.title,
        clues.filter((clue) => clue.place === place.title),
        place,
      ),
    ),
  ];
}

/**
 * Lets the GM say that a heading is something that the table has, or that it is new.
 * @type {(part: Wire.CasePart, state: Wire.StateView, choices: Choices) => Child}
 */
function choiceView({ kind, title, key, id, candidates = [] }, state, choices) {
  const ids = id ? [id, ...candidates] : candidates;
  if (!key || ids.length === 0) return null;
  /** @param {string} each */
  function nameOf(each) {
    const clue = state.clues[each];
    if (kind === "clue") return [clue?.title || clue?.text.slice(0, 40), clue?.place].filter(Boolean).join(" · ");
    const itsCase = Object.values(state.cases ?? {}).find(({ people }) => people.includes(each));
    return [(state.characters[each] ?? state.people?.[each])?.name, itsCase?.title].filter(Boolean).join(" · ");
  }
  /** @type {import("../../kit/forms/form-state.mjs").Option[]} */
  const same = ids.map((each) => [each, t("case_file.is_same", { title: nameOf(each) })]);
  // The preview may have yet to catch up with the last choice.
  const chosen = key in choices.made ? choices.made[key] : id;
  const attributes = { name: key, "aria-label": t("case_file.which_one", { title }), ".value": chosen ?? "" };
  return h(
    "span",
    { class: "rc-file-choice" },
    !id && !(key in choices.made) && h("span", { class: "rc-doubt" }, t("case_file.may_be")),
    selectView({ ...attributes, onchange: (event) => choices.make(key, event.currentTarget.value || null) }, [
      ["", t("case_file.is_new")],
      ...same,
    ]),
  );
}

/** @param {Wire.Sheet} sheet */
export function personFacts({ alias, max_hp, attributes, skills, weapons = [], portrait }) {
  const figures = Object.keys({ ...attributes, ...skills }).length;
  return [
    alias && t("common.quoted", { text: alias }),
    `${max_hp} ${t("common.hp")}`,
    figures > 0 && t("case_file.figures", { count: figures }),
    ...weapons.map(({ name }) => name),
    portrait && t("case_file.portrait"),
  ];
}

/** @type {(clue: Partial<Pick<Wire.CasePart, "talents" | "skill" | "pictures" | "people">>, rulebook: Wire.RulebookResult) => unknown[]} */
export function clueFacts({ talents = [], skill, pictures, people = [] }, rulebook) {
  return [
    people.length > 0 && `${t("casebook.known_by", { count: people.length })} ${people.join(", ")}`,
    talents.map((talent) => talentName(talent, rulebook)).join(", "),
    skill && t("case_file.check", { trait: traitName(skill, rulebook) }),
    pictures && t("case_file.pictures", { count: pictures }),
  ];
}
