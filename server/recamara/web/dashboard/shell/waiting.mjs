/** The prompts that are open, and who has to answer each. */

import { h, patch } from "../../kit/dom.mjs";
import { listText, term } from "../../kit/i18n.mjs";
import { awaitingApproval } from "../../screens/creation/approvals.mjs";
import { promptCard } from "../../screens/prompts/prompts.mjs";
import { say } from "./words.mjs";

/** @import { Connection } from "./connection.mjs" */

const MOST = 20;

/**
 * @param {Connection} connection
 * @param {Wire.PromptView} prompt
 */
function usersAsked({ state }, { for_owners, character }) {
  return (for_owners && state.characters[character]?.owners) || [];
}

/**
 * @param {Connection} connection
 * @param {Wire.PromptView} prompt
 */
export function waitingOn(connection, prompt) {
  if (!connection.isGm) return say(prompt.options.length ? "waiting.you" : "waiting.gm");
  const named = (/** @type {string} */ user) =>
    connection.isOnline(user) ? connection.userName(user) : say("waiting.away", { name: connection.userName(user) });
  const names = usersAsked(connection, prompt).map(named);
  return names.length ? say("waiting.users", { names: listText(names) }) : say("waiting.you");
}

/**
 * For the tab that leads to the prompts.
 * @param {Connection} connection
 */
export function waitingCount({ state, isGm }) {
  const count = Object.keys(state.prompts).length + (isGm ? awaitingApproval(state).length : 0);
  return count > 0 && h("span", { class: "count", role: "img", "aria-label": say("waiting.title", { count }) }, count);
}

/**
 * The GM's list. What only the GM can answer comes first and unfolded.
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
export function drawWaiting(root, connection) {
  const isMine = (/** @type {Wire.PromptView} */ prompt) => !usersAsked(connection, prompt).length;
  const prompts = Object.values(connection.state.prompts).sort((one, other) => +isMine(other) - +isMine(one));
  const item = (/** @type {Wire.PromptView} */ prompt) =>
    h(
      "details",
      { key: prompt.id, open: isMine(prompt), "data-waiting": prompt.kind },
      h(
        "summary",
        null,
        h("strong", null, `${connection.nameOf(prompt.character)} · ${term("prompt_kind", prompt.kind)}`),
        " ",
        h("span", null, waitingOn(connection, prompt)),
      ),
      h("div", { own: true, "data-slot": prompt.id }),
    );
  root.hidden = !prompts.length;
  patch(
    root,
    h("h2", { class: "rc-heading" }, say("waiting.title", { count: prompts.length })),
    prompts.slice(0, MOST).map(item),
  );
  for (const slot of root.querySelectorAll("[data-slot]:empty")) {
    const prompt = connection.state.prompts[slot.getAttribute("data-slot") ?? ""];
    if (prompt) slot.append(promptCard(prompt, connection.client));
  }
}
