/** What a character's located wounds and unnoticed harm come to, at a glance. */

import { t, word } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";

/**
 * Each effect once. The game has no short word for one that another tag already says, such as being knocked out.
 * @param {Wire.CharacterView} character
 * @param {import("../../kit/i18n.mjs").Words} rulebook
 */
export function bodyTags({ condition, wounds = null }, rulebook) {
  if (!wounds || condition === "dead") return [];
  const { located = [], true_hp } = wounds;
  const effects = [...new Set(located.flatMap(({ effects = [] }) => effects))];
  const count = located.filter(({ bleeds_every }) => bleeds_every).length;
  return [
    ...effects.flatMap((effect) => word(`wound_tag.${effect}`, rulebook) || []).map((text) => tag(text, "warn")),
    ...(count > 0 ? [tag(t("body.bleeding", { count }), "bad")] : []),
    ...(typeof true_hp === "number" ? [tag(t("card.true_hp", { hp: true_hp }), "secret")] : []),
  ];
}
