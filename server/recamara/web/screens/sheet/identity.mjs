/** The editor's fields for how a character looks to the others: a portrait, and an alias. */

import { textLimit } from "../../kit/forms/limits.mjs";
import { t } from "../../kit/i18n.mjs";
import { portraitField } from "../../kit/pictures/picker.mjs";

/** @typedef {import("./fields.mjs").SheetField} SheetField */

/** @type {SheetField} */
export const portrait = {
  draw: ({ draft }) => portraitField(draft),
  read: ({ draft }) => draft.text("portrait") || null,
};

/** @type {SheetField} */
export const alias = {
  draw: ({ draft, character, rulebook }) =>
    draft.field("alias", t("editor.alias"), {
      placeholder: t("editor.alias_example"),
      hint: aliasHint(character, draft.text("alias").trim()),
      ...textLimit(rulebook, "sheet.alias"),
    }),
  read: ({ draft }) => draft.text("alias").trim() || null,
};

/** @type {(character: Wire.CharacterView | null, typed: string) => string | null} */
function aliasHint(character, typed) {
  if (!character || Boolean(character.alias) === Boolean(typed)) return null;
  return typed ? t("editor.alias_late") : t("editor.alias_dropped");
}
