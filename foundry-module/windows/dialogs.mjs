/** The ways from Foundry to making a character, which is done in the panel, and to approving or rolling one. */

import { h } from "/web/kit/dom.mjs";
import { t } from "/web/kit/i18n.mjs";
import { userName } from "/web/kit/users.mjs";
import { awaitingApproval } from "/web/screens/creation/approvals.mjs";
import { mountGenerate } from "/web/screens/creation/generate.mjs";
import { mayCreate } from "/web/screens/creation/invitation.mjs";
import { notify, say } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { defineDialog } from "./window.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

const openDialog = defineDialog("generate");

/**
 * For the badge, while there is something for this user to do.
 * @param {Welcomed} client
 * @param {() => unknown} onclick
 */
export function creationButton(client, onclick) {
  const label = client.role === "gm" ? gmLabel(client) : playerLabel(client);
  return label && h("button", { class: "rc-primary recamara-creation", "data-open": "creation", onclick }, label);
}

/** @param {Welcomed} client */
function gmLabel({ state }) {
  const count = awaitingApproval(state).length;
  return count > 0 && say("creation.waiting", { count: String(count) });
}

/** @param {Welcomed} client */
function playerLabel(client) {
  const { step, note } = client.state.creations?.[client.user ?? ""] ?? {};
  if (!mayCreate(client) || step === "submitted") return null;
  return typeof note === "string" ? say("creation.sent_back") : say("creation.make");
}

/** The GM may be looking at anything when a character is handed in. */
export function announceSubmissions() {
  /** @type {string[]} */
  let announced = [];
  connection.watch(() => {
    if (connection.client?.role !== "gm") return;
    const waiting = awaitingApproval(connection.client.state);
    for (const { id, sheet } of waiting.filter(({ id }) => !announced.includes(id)))
      notify("info", say("creation.handed_in", { player: userName(id), name: sheet.name ?? "" }));
    announced = waiting.map(({ id }) => id);
  });
}

/**
 * @param {Welcomed} client
 * @param {(character: string) => void} show
 */
export function generateButton(client, show) {
  const onclick = () =>
    openDialog((root, close) =>
      mountGenerate(root, client, {
        onclose(character) {
          close();
          if (character) show(character);
        },
      }),
    );
  const attributes = { class: "rc-small", "data-open": "generate", onclick };
  return Boolean(client.rulebook.professions.length) && h("button", attributes, t("creation.generate"));
}
