/** The one place where prompts are drawn: over the map, whatever tab or window is open, until they are answered. */

import { h } from "/web/kit/dom.mjs";
import { t } from "/web/kit/i18n.mjs";
import { mountPrompts } from "/web/screens/prompts/prompts.mjs";
import { notify, say } from "../base/words.mjs";
import { connection } from "../connection/connection.mjs";
import { shareKeyboard } from "./window.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

/**
 * Whether the GM can leave a prompt to a player who is here to answer it.
 * @type {(prompt: Wire.PromptView, client: Welcomed) => boolean}
 */
function leftToAPlayer({ for_owners, character }, { role, state }) {
  const owners = state.characters[character]?.owners ?? [];
  // An owner whom Foundry does not know plays from a link of their own.
  return role === "gm" && Boolean(for_owners) && owners.some((owner) => game.users.get(owner)?.active ?? true);
}

export function showPrompts() {
  const [own, others] = [h("div", { class: "rc-stack", "aria-live": "assertive" }), h("div", { class: "rc-stack" })];
  const summary = h("summary");
  const fold = h("details", null, summary, others);
  const tray = h("aside", { class: "recamara recamara-prompts", "aria-label": say("prompts.title") }, own, fold);
  document.body.append(shareKeyboard(tray));

  /** @type {Welcomed | null} */
  let mountedFor = null;
  /** @type {ReturnType<typeof mountPrompts>[]} */
  let lists = [];
  /** @type {string[]} */
  let announced = [];

  const draw = () => {
    const client = connection.status() === "connected" ? connection.client : null;
    if (client && client !== mountedFor) {
      for (const list of lists) list.destroy();
      lists = [
        mountPrompts(own, client, (prompt) => !leftToAPlayer(prompt, client), answered),
        mountPrompts(others, client, (prompt) => leftToAPlayer(prompt, client)),
      ];
      mountedFor = client;
    }
    const open = Object.values(client?.state.prompts ?? {});
    const left = open.filter((prompt) => client && leftToAPlayer(prompt, client));
    tray.hidden = !open.length;
    fold.hidden = !left.length;
    summary.textContent = say("prompts.waiting", { count: String(left.length) });
    for (const list of lists) list.refresh();

    const due = open.filter((prompt) => prompt.options.length && !left.includes(prompt)).map(({ id }) => id);
    if (due.some((id) => !announced.includes(id))) foundry.audio.AudioHelper.play({ src: CONFIG.sounds.notification });
    if (client) announced = due;
  };
  connection.watch(draw);
  Hooks.on("userConnected", draw);
}

/** @param {Wire.PromptView} prompt */
function answered({ visibility }) {
  if (visibility === "blind" && !game.user.isGM) notify("info", t("panel.blind_done"));
}
