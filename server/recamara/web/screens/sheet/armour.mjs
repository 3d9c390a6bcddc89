/** A sheet's armour. At a table that plays without it, nothing is drawn and what the sheet has is kept. */

import { h } from "../../kit/dom.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { t, term } from "../../kit/i18n.mjs";

/** @typedef {import("./fields.mjs").SheetField} SheetField */

const PLACES = ["head", "chest", "abdomen", "arms", "legs"];

/** @param {import("./fields.mjs").Editing} editing */
const inPlay = ({ state }) => Boolean(state.settings.extras?.includes("armour"));

/** @type {SheetField} */
export const armourField = {
  initial: ({ armour }) => ({ armour: armour || "" }),
  draw: (editing) => inPlay(editing) && editing.draft.numberField("armour", t("field.armour"), { placeholder: "0" }),
  read: (editing) =>
    inPlay(editing) ? (editing.draft.whole("armour", bounds(editing.rulebook, "sheet.armour")) ?? 0) : undefined,
};

/** @type {SheetField} */
export const armourCoversField = {
  draw(editing) {
    const { draft } = editing;
    if (!inPlay(editing) || !draft.text("armour").trim()) return null;
    const boxes = PLACES.map((place) => draft.tickBox("armour_covers", place, term("location", place)));
    return draft.group("armour_covers", t("editor.armour_covers"), h("div", { class: "rc-checks" }, boxes));
  },
  read: (editing) => (inPlay(editing) ? editing.draft.ticked("armour_covers") : undefined),
};
