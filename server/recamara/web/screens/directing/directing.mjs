/** The ways to what the GM does for no character in particular: a line, a secret roll and a chase. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { partyOf } from "../casebook/folders.mjs";
import { mountStartContest } from "../contest/start.mjs";
import { mountNarrate } from "../evenings/narrate.mjs";
import { mountSecretRoll } from "../rolls/secret-roll.mjs";

/** @typedef {(root: HTMLElement, onclose: () => unknown) => import("../../kit/forms/form.mjs").Mounted} Mount */

/**
 * @param {import("../../kit/client/client.mjs").Client} client One that has had its welcome.
 * @param {(title: string, mount: Mount, name: "narrate" | "secret_roll" | "contest") => unknown} open Gives a form a window.
 */
export function directingButtons(client, open) {
  const party = () => partyOf(/** @type {Wire.StateView} */ (client.state));
  /** @type {(name: Parameters<typeof open>[2], mount: Mount) => HTMLElement} */
  const button = (name, mount) => {
    const title = t(`${name}.title`);
    return h("button", { key: name, "data-open": name, onclick: () => open(title, mount, name) }, title);
  };
  return [
    button("narrate", (root, onclose) => mountNarrate(root, client, { onclose })),
    button("secret_roll", (root, onclose) => mountSecretRoll(root, client, { party: party(), onclose })),
    button("contest", (root, onclose) => mountStartContest(root, client, { onclose })),
  ];
}
