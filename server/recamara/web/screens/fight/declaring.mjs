/** The order in which a round's actions are declared, beside the order in which they are taken. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";

/** @param {{state: Wire.StateView, rulebook: Wire.RulebookResult}} table */
export function declaringView({ state: { encounter, characters }, rulebook }) {
  if (!encounter || !rulebook.features.includes("declaring")) return null;
  const acting = encounter.order.filter(
    (id) => !["down", "dead"].includes(characters[id].condition) && !encounter.surprised?.includes(id),
  );
  /** @type {(order: string, ids: string[]) => import("../../kit/dom.mjs").Child} */
  const line = (order, ids) => [
    h("dt", null, t(`fight.${order}`)),
    h("dd", { "data-order": order }, ids.map((id) => characters[id].name).join(" → ")),
  ];
  return (
    acting.length > 1 &&
    h("dl", { class: "rc-orders", key: "orders" }, line("declaring", acting.toReversed()), line("acting", acting))
  );
}
