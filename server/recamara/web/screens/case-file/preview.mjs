/** What the server understood of a case file, and what it found wrong. */

import { h } from "../../kit/dom.mjs";
import { hintView, selectView } from "../../kit/forms/form-state.mjs";
import { t, talentName, term, traitName } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";
import { changesView, toldView } from "./changes.mjs";

/** @import { Child, EventAt } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<{file: string, case: string, tell: string[]}>} Draft
 *
 * @typedef {object} Choices What the GM has said that some headings are.
 * @property {Record<string, string | null>} made By a part's key: the id of what it is, or null if it is new.
 * @property {(key: string, same: string | null) => unknown} make
 */

/** @type {Partial<Record<Wire.CasePart["change"], import("../../kit/widgets.mjs").Tone>>} */
const TONES = { new: "good", changed: "warn", removed: "bad", kept: "secret", returns: "good" };
const GONE = ["removed", "kept"];

/** @param {Wire.FileProblem[]} problems */
export function problemsView(problems) {
  const lines = problems.map(({ line, kind, value = "", blocks }) =>
    h(
      "li",
      { class: blocks ? "rc-problem" : "rc-doubt", "data-problem": kind },
      h("strong", null, t("case_file.line", { line })),
      " ",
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
export function tellingView(draft, { parts }, rulebook) {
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
 * @param {Draft} draft
 * @param {Wire.PreviewCaseResult} preview
 * @param {{state: Wire.StateView, rulebook: Wire.RulebookResult}} table
 * @param {Choices} choices
 */
export function partsView(draft, { parts, case: updated }, { state, rulebook }, choices) {
  /** @type {(kind: Wire.CasePart["kind"]) => Wire.CasePart[]} */
  const all = (kind) => parts.filter((part) => part.kind === kind);
  /** @param {Wire.CasePart} part In a new case all is new, which goes without saying. */
  const change = ({ change }) =>
    (updated || change === "returns") && change !== "same" && tag(term("part_change", change), TONES[change]);
  /** @param {Wire.CasePart} part */
  const row = (part) =>
    h(
      "li",
      { key: part.key ?? part.id, "data-part": part.kind, "data-change": part.change },
      h("strong", null, part.title),
      change(part),
      h(
        "span",
        { class: "rc-hint" },
        (part.sheet ? personFacts(part.sheet) : clueFacts(part, rulebook)).filter(Boolean).join(" · "),
      ),
      choiceView(part, state, choices),
      part.text &&
        !part.told && [
          part.sheet && h("p", { class: "rc-hint" }, t("case_file.for_player")),
          h("blockquote", null, part.text),
        ],
      changesView(part, rulebook),
    );
  /** @type {(key: string, legend: string, rows: Wire.CasePart[], whole?: Wire.CasePart) => Child} */
  const group = (key, legend, rows, whole) =>
    (rows.length > 0 || (whole && whole.change !== "same")) &&
    draft.group(
      key,
      legend,
      whole && [change(whole), changesView(whole, rulebook)],
      h("ul", { class: "rc-file-parts" }, rows.map(row)),
    );

  const changing = (/** @type {Wire.CasePart["kind"]} */ kind) =>
    all(kind).filter(({ change, told, key }) => change !== "same" || told || (key && key in choices.made));
  const [places, clues] = [all("place"), changing("clue")];
  const count = (/** @type {Wire.CasePart[]} */ some) => some.filter(({ change }) => !GONE.includes(change)).length;
  const summary = [
    t("card.people", { count: count([...all("investigator"), ...all("person")]) }),
    t("case_file.places", { count: count(places) }),
    t("card.clues", { count: count(all("clue")) }),
  ];
  const placeless = clues.filter((clue) => !places.some(({ title }) => title === clue.place));
  return [
    parts.length > 0 &&
      h(
        "p",
        null,
        h("strong", null, summary.join(" · ")),
        " ",
        hintView(updated ? t("case_file.only_changes") : t("case_file.what_players_get")),
      ),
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
    return [state.characters[each]?.name, itsCase?.title].filter(Boolean).join(" · ");
  }
  /** @type {import("../../kit/forms/form-state.mjs").Option[]} */
  const same = ids.map((each) => [each, t("case_file.is_same", { title: nameOf(each) })]);
  const attributes = { name: key, "aria-label": t("case_file.which_one", { title }), ".value": id ?? "" };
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
function personFacts({ alias, max_hp, attributes, skills, weapons = [], portrait }) {
  const figures = Object.keys({ ...attributes, ...skills }).length;
  return [
    alias && t("common.quoted", { text: alias }),
    `${max_hp} ${t("common.hp")}`,
    figures > 0 && t("case_file.figures", { count: figures }),
    ...weapons.map(({ name }) => name),
    portrait && t("case_file.portrait"),
  ];
}

/** @type {(clue: Wire.CasePart, rulebook: Wire.RulebookResult) => unknown[]} */
function clueFacts({ talents = [], skill, pictures, people = [] }, rulebook) {
  return [
    people.length > 0 && `${t("casebook.known_by", { count: people.length })} ${people.join(", ")}`,
    talents.map((talent) => talentName(talent, rulebook)).join(", "),
    skill && t("case_file.check", { trait: traitName(skill, rulebook) }),
    pictures && t("case_file.pictures", { count: pictures }),
  ];
}
