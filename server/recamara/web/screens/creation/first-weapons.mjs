/** The weapons that a player picks from the armoury for a new character. Hidden ones never reach their page. */

import { h } from "../../kit/dom.mjs";
import { mostItems } from "../../kit/forms/limits.mjs";
import { formulaText, language, t } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";

/** @import { Making } from "./steps.mjs" */

/** A longer list starts folded. */
const FEW = 12;

/** @param {Making} making */
function onOffer({ state }) {
  const weapons = Object.values(state.armoury ?? {}).map(({ weapon }) => weapon);
  return weapons.sort((one, other) => one.name.localeCompare(other.name, language()));
}

/**
 * They go by name, which is all that a sheet's copy and the armoury's have in common.
 * @param {Making} making
 */
export function pickedWeapons(making) {
  return onOffer(making).filter(({ name }) => making.draft.ticked("weapons").includes(name));
}

/** @param {Making} making */
export function weaponsChooser(making) {
  const { draft, rulebook } = making;
  const [weapons, picked] = [onOffer(making), pickedWeapons(making)];
  const full = picked.length === mostItems(rulebook, "sheet.weapons");
  /** @param {Wire.WeaponSheet} weapon */
  function box(weapon) {
    const { name, damage, capacity } = weapon;
    const figures = [formulaText(damage, rulebook), capacity && t("creation.rounds", { count: capacity })];
    const label = [h("strong", null, name), " ", h("small", null, figures.filter(Boolean).join(" · "))];
    return draft.tickBox("weapons", name, label, { disabled: full && !picked.includes(weapon) });
  }
  return (
    weapons.length > 0 &&
    foldView("weapons", t("creation.weapons"), h("div", { class: "rc-talent-boxes" }, weapons.map(box)), {
      open: weapons.length <= FEW,
      active: weapons.length > FEW ? picked.map(({ name }) => name) : [],
    })
  );
}
