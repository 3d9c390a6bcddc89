/** One weapon of the armoury, in the same boxes as on a sheet. */

import { randomId } from "../client/ids.mjs";
import { h } from "../dom.mjs";
import { mountForm } from "../forms/form.mjs";
import { hintView } from "../forms/form-state.mjs";
import { traitNames } from "../forms/roll-fields.mjs";
import { t, word } from "../i18n.mjs";
import { boxesOf, readWeapon, weaponBoxes } from "../sheet/weapons.mjs";

/**
 * @param {Element} root
 * @param {import("../client/client.mjs").Client} client
 * @param {{stocked?: Wire.StockedView, onclose: () => void}} options Without `stocked`, a new one is added.
 */
export function mountWeaponForm(root, client, { stocked, onclose }) {
  const table = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
  // With an id of its own, a new weapon is refused a name that is taken, and so never replaces another unasked.
  const id = stocked?.id ?? randomId();
  /** @param {import("../forms/form-state.mjs").FormState} draft */
  const rowOf = (draft) => draft.row("weapons", id, 0, stocked && boxesOf(stocked.weapon, table.rulebook));
  const remove = () => form.finish(() => client.send({ type: "unstock_weapons", stocked: [id] }));
  const form = mountForm(root, client, {
    initial: { hidden: stocked?.hidden },
    body: (draft) => [
      weaponBoxes(table, rowOf(draft), traitNames(table)),
      hintView(word("hint.damage", table.rulebook)),
      draft.checkbox("hidden", t("armoury.hidden")),
    ],
    others: () =>
      stocked && h("button", { class: "rc-danger", "data-do": "unstock", onclick: remove }, t("common.delete")),
    send: (draft) =>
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
