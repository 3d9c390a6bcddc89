/** One weapon of the armoury, in the same boxes as on a sheet. */

import { randomId } from "../../kit/client/ids.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { t, word } from "../../kit/i18n.mjs";
import { traitNames } from "../rolls/roll-fields.mjs";
import { boxesOf, readWeapon, weaponBoxes } from "../sheet/weapon-fields.mjs";

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{id?: string, onclose: () => void}} options Without an `id` that is in stock, a new one is added.
 */
export function mountWeaponForm(root, client, { id = randomId(), onclose }) {
  const table = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
  const stocked = table.state.armoury?.[id];
  /** @param {import("../../kit/forms/form-state.mjs").FormState} draft */
  const rowOf = (draft) => {
    const now = table.state.armoury?.[id];
    return draft.row("weapons", id, 0, now && boxesOf(now.weapon, table.rulebook));
  };
  const remove = () => form.finish(() => client.send({ type: "unstock_weapons", stocked: [id] }));
  const form = mountForm(root, client, {
    subject: { form: "weapon", id },
    initial: { hidden: stocked?.hidden },
    body: (draft) => [
      weaponBoxes(table, rowOf(draft), traitNames(table)),
      hintView(word("hint.damage", table.rulebook)),
      draft.checkbox("hidden", t("armoury.hidden")),
    ],
    others: () =>
      stocked && h("button", { class: "rc-danger", "data-do": "unstock", onclick: remove }, t("common.delete")),
    send: (draft) =>
      // With an id of its own, a new weapon is refused a name that is taken, and so never replaces another unasked.
      client.send({
        type: "stock_weapons",
        weapons: [readWeapon(table, id, rowOf(draft))],
        hidden: draft.flag("hidden"),
      }),
    action: t("common.save"),
    laborious: true,
    onclose,
  });
  return form;
}
