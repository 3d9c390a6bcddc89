/** What the server understood of a case file, and what it found wrong. */

import { h } from "../dom.mjs";
import { hintView } from "../forms/form-state.mjs";
import { t, talentName, term, traitName } from "../i18n.mjs";
import { tag } from "../widgets.mjs";

/** @type {Partial<Record<Wire.CasePart["change"], import("../widgets.mjs").Tone>>} */
const TONES = { new: "good", changed: "warn", removed: "bad", kept: "secret" };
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
 * @param {import("../forms/form-state.mjs").FormState} draft
 * @param {Wire.PreviewCaseResult} preview
 * @param {Wire.RulebookResult} rulebook
 */
export function partsView(draft, { parts, case: updated }, rulebook) {
  /** @type {(kind: Wire.CasePart["kind"]) => Wire.CasePart[]} */
  const all = (kind) => parts.filter((part) => part.kind === kind);
  /** @param {Wire.CasePart} part In a new case all is new, which goes without saying. */
  const change = ({ change }) => updated && change !== "same" && tag(term("part_change", change), TONES[change]);
  /** @param {Wire.CasePart} part */
  const row = (part) =>
    h(
      "li",
      { "data-part": part.kind, "data-change": part.change },
      h("strong", null, part.title),
      change(part),
      h(
        "span",
        { class: "rc-hint" },
        (part.sheet ? personFacts(part.sheet) : clueFacts(part, rulebook)).filter(Boolean).join(" · "),
      ),
      part.text && h("blockquote", null, part.text),
    );
  /** @type {(key: string, legend: string, rows: Wire.CasePart[], place?: Wire.CasePart) => import("../dom.mjs").Child} */
  const group = (key, legend, rows, place) =>
    (rows.length > 0 || (place && place.change !== "same")) &&
    draft.group(key, legend, place && change(place), h("ul", { class: "rc-file-parts" }, rows.map(row)));

  const changing = (/** @type {Wire.CasePart["kind"]} */ kind) => all(kind).filter(({ change }) => change !== "same");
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
function clueFacts({ talents = [], skill, pictures }, rulebook) {
  return [
    talents.map((talent) => talentName(talent, rulebook)).join(", "),
    skill && t("case_file.check", { trait: traitName(skill, rulebook) }),
    pictures && t("case_file.pictures", { count: pictures }),
  ];
}
