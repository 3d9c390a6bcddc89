/** A roll for the whole party that only the GM hears of. A click on a trait rolls it. */

import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { t } from "../../kit/i18n.mjs";
import { byName, difficultyStrip } from "./roll-fields.mjs";

/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */

/** @typedef {FormState<{characters: string[], trait: string} & import("./roll-fields.mjs").RollFields>} Draft */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{party: Wire.CharacterView[], onclose: (sent: boolean) => unknown}} options
 */
export function mountSecretRoll(root, client, { party, onclose }) {
  const table = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
  const { rulebook } = table;
  const onSheets = (/** @type {"attributes" | "skills"} */ kind) =>
    party.flatMap((each) => Object.keys(each[kind] ?? {}));
  const untrained = rulebook.features.includes("untrained") ? rulebook.skills : [];
  const attributes = byName([...new Set(onSheets("attributes"))], rulebook);
  const skills = byName([...new Set([...onSheets("skills"), ...untrained])], rulebook);

  /** @type {(draft: Draft, trait: string) => Promise<unknown>} */
  function roll(draft, trait) {
    const characters = fewEnough(draft.ticked("characters"), rulebook, "secret_roll.characters");
    if (characters.length === 0) draft.refuse("characters", "none_picked");
    return client.send({ type: "secret_roll", characters, trait, modifier: Number(draft.text("difficulty")) });
  }

  /** @type {(draft: Draft, finish: import("../../kit/forms/form.mjs").Finish) => import("../../kit/dom.mjs").Child} */
  function body(draft, finish) {
    const button = (/** @type {Option} */ [trait, name]) =>
      h("button", { class: "rc-small", "data-trait": trait, onclick: () => finish(() => roll(draft, trait)) }, name);
    const boxes = party.map(({ id, name }) => draft.tickBox("characters", id, name));
    return [
      draft.group("characters", t("ask_roll.who"), h("div", { class: "rc-boxes" }, boxes)),
      difficultyStrip({ draft, state: table.state, rulebook, gm: true, mayTypeDice: () => false }),
      h("p", { class: "rc-hint" }, t("secret_roll.hint")),
      [attributes, skills].map((traits) => h("div", { class: "rc-row" }, traits.map(button))),
      draft.field("trait", t("secret_roll.typed"), textLimit(rulebook, "secret_roll.trait")),
    ];
  }

  return mountForm(root, client, {
    initial: { characters: party.map(({ id }) => id) },
    body,
    send: (draft) => roll(draft, draft.required("trait")),
    action: t("secret_roll.action"),
    onclose,
  });
}
