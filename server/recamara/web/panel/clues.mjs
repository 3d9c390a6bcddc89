/** Searching, leaving no clues, and the character's case file. */

import { required } from "../kit/client/refusal.mjs";
import { h } from "../kit/dom.mjs";
import { commandButton, formLine } from "../kit/forms/acting.mjs";
import { textLimit } from "../kit/forms/limits.mjs";
import { t, talentName } from "../kit/i18n.mjs";
import { findingsView } from "../screens/casebook/findings.mjs";
import { foldView } from "../screens/rolls/roll-fields.mjs";

/**
 * @typedef {import("./panel.mjs").PanelContext} PanelContext
 * @typedef {import("../kit/forms/form-state.mjs").Option} Option
 */

/** @param {PanelContext} context */
export function cluesTab(context) {
  const { character, draft } = context;
  const found = findingsView(context);
  if (context.host.readOnly) return found;
  const search = () => ({ text: required(draft.text("text"), "text") });
  return [
    formLine(
      draft.field("text", t("panel.search_text"), textLimit(context.rulebook, "search.text")),
      commandButton(context, "search", t("panel.search"), search, {
        class: "rc-primary",
        type: "submit",
        forget: ["text"],
      }),
    ),
    Boolean(character.talents?.length) && foldView("tracks", t("panel.cover_tracks"), tracksView(context)),
    found,
  ];
}

/** @param {PanelContext} context */
function tracksView(context) {
  const { character, draft } = context;
  /** @type {Option[]} */
  const talents = (character.talents ?? []).map((talent) => [talent, talentName(talent, context.rulebook)]);
  const read = () => ({ talent: draft.choice("talent", talents), text: draft.text("how").trim() });
  return [
    draft.field("how", t("panel.cover_text"), textLimit(context.rulebook, "cover_tracks.text")),
    h(
      "div",
      { class: "rc-line" },
      draft.select("talent", t("field.talent"), talents),
      commandButton(context, "cover_tracks", t("panel.cover_tracks"), read, { forget: ["how"] }),
    ),
  ];
}
