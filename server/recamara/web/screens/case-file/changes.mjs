/** What a case file would change in something that is at the table. */

import { h } from "../../kit/dom.mjs";
import { labelled, t, term, traitName } from "../../kit/i18n.mjs";
import { changeText } from "../cards/sheet-changes.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

const PASSAGES = ["text", "notes", "gm_notes", "description"];
const OF_THE_CASEBOOK = ["title", "place", "text", "pictures", "skill", "people", "known_by"];

/**
 * Each text whole, as players have it and as they would.
 * @type {(changes: Wire.FieldChange[], rulebook: Wire.RulebookResult) => Child}
 */
export function toldView(changes, rulebook) {
  /** @type {(label: string, text?: string | null) => Child} */
  const side = (label, text) =>
    h("div", null, h("span", { class: "rc-hint" }, label), h("blockquote", null, text ?? "—"));
  return changes.map((change) =>
    isPassage(change)
      ? h(
          "div",
          { class: "rc-file-sides" },
          side(labelled(fieldName(change), t("case_file.before")), change.before),
          side(labelled(fieldName(change), t("case_file.after")), change.after),
        )
      : h("p", null, valueText(change, rulebook)),
  );
}

/**
 * Of a text, only the lines that go, those that come, and those typed at the table that stay.
 * @type {(part: Wire.CasePart, rulebook: Wire.RulebookResult) => Child}
 */
export function changesView({ changes = [], kept_lines = [] }, rulebook) {
  const views = changes.map((change) =>
    isPassage(change) ? linesView(change, kept_lines) : h("p", null, valueText(change, rulebook)),
  );
  return views.length > 0 && h("div", { class: "rc-file-changes" }, views);
}

/** @type {(change: Wire.FieldChange, typed: string[]) => Child} */
function linesView(change, typed) {
  const [before, after] = [change.before, change.after].map((text) => new Set(text?.split("\n").filter(Boolean)));
  /** @type {(tag: "del" | "ins" | "span", label: string) => (line: string) => Child} */
  const line = (tag, label) => (text) => [h("dt", null, label), h("dd", null, h(tag, null, text))];
  const gone = [...before].filter((each) => !after.has(each)).map(line("del", t("case_file.line_gone")));
  const come = [...after].filter((each) => !before.has(each)).map(line("ins", t("case_file.line_new")));
  const kept = typed.filter((each) => before.has(each)).map(line("span", t("case_file.line_kept")));
  return gone.length + come.length > 0
    ? [h("p", null, fieldName(change)), h("dl", { class: "rc-file-lines" }, gone, come, kept)]
    : h("p", null, labelled(fieldName(change), t("case_file.same_lines")));
}

/** @type {(change: Wire.FieldChange, rulebook: Wire.RulebookResult) => string} */
function valueText(change, rulebook) {
  const { field, before, after } = change;
  if (field !== "portrait" && !OF_THE_CASEBOOK.includes(field)) return changeText(change, rulebook);
  const values = [before, after].map((value) => (value && field === "skill" ? traitName(value, rulebook) : value));
  // A picture goes by its file's name, which may be that of the one that it replaces.
  if (before === after) values[1] = t("case_file.new_picture");
  return labelled(fieldName(change), values.map((value) => value ?? "—").join(" → "));
}

/** @type {(change: Wire.FieldChange) => boolean} */
const isPassage = ({ field, part }) => PASSAGES.includes(part ?? field);

/** @type {(change: Wire.FieldChange) => string} */
const fieldName = ({ field, part }) =>
  OF_THE_CASEBOOK.includes(field) ? t(`case_file.field_${field}`) : term("field", part ?? field);
