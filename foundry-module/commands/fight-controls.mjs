/** A fight from the map: the situation's button on a token's HUD, and the keys of a turn. */

import { h } from "/web/kit/dom.mjs";
import { t } from "/web/kit/i18n.mjs";
import { maySituate, mountSituation } from "/web/screens/fight/situation.mjs";
import { goToQuestion } from "/web/screens/prompts/prompts.mjs";
import { hook } from "../base/guard.mjs";
import { PACKAGE } from "../base/package.mjs";
import { attempt, say } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { characterOf } from "../connection/ties.mjs";
import { controlled } from "../sync/map.mjs";
import { openUndo } from "../windows/dialogs.mjs";
import { panelInUse } from "../windows/panel-host.mjs";
import { defineDialog } from "../windows/window.mjs";
import { shootAtSomeone } from "./actions.mjs";

/** Each takes Shift, since Foundry has a use for most letters. */
const KEYS = {
  attack: { key: "KeyF", act: attack },
  end_turn: { key: "KeyN", act: endTurn },
  question: { key: "KeyP", act: () => goToQuestion(document) },
  undo: { key: "KeyU", act: () => game.user.isGM && openUndo() },
};

/** @type {Promise<unknown> | null} A shot from the map that is on its way. */
let shooting = null;

const openDialog = defineDialog("situation");

export function registerFightControls() {
  for (const [name, { key, act }] of Object.entries(KEYS)) {
    game.keybindings.register(PACKAGE, name, {
      name: `RECAMARA.keys.${name}`,
      editable: [{ key, modifiers: ["SHIFT"] }],
      // In a drag Shift only stops the snapping, and F is Foundry's, for a waypoint.
      onDown: () => !canvas.currentMouseManager?.isDragging && Boolean(attempt(/** @type {() => unknown} */ (act))),
    });
  }
  hook("hud", "renderTokenHUD", (hud, element) => {
    const [character, rulebook] = [characterOf(hud.object?.actor), connection.client?.rulebook];
    if (character && rulebook && maySituate(character, rulebook))
      element.querySelector(".col.right")?.append(hudButton(character));
  });
}

/** What an open sheet has ready or, with none, the selected token's gun at the targeted one. */
function attack() {
  const panel = panelInUse();
  if (panel) return panel.combat.press("attack");
  shooting = shootAtSomeone();
  return shooting.finally(() => {
    shooting = null;
  });
}

/** A shot that is refused while this key follows it leaves the turn where it is. */
async function endTurn() {
  const { round, current } = connected().state.encounter ?? {};
  const [shot] = await Promise.allSettled([shooting]);
  if (shot.status === "rejected" || (await panelInUse()?.mayEndTurn()) === false) return;
  await connected().send({ type: "next_turn", round, current });
}

/** @param {Wire.CharacterView} character */
function hudButton(character) {
  const label = say("situation.open");
  const onclick = () => attempt(() => openSituation(character));
  const attributes = { class: "control-icon", "aria-label": label, "data-tooltip": label, onclick };
  return h("button", attributes, h("i", { class: "fa-solid fa-shield-halved", inert: true }));
}

/**
 * The other selected tokens come ticked, so a whole car is set at once.
 * @param {Wire.CharacterView} character
 */
function openSituation({ id, name }) {
  const client = connected();
  const also = controlled().filter((each) => each !== id);
  return openDialog((root, onclose) => {
    root.append(h("h3", null, t("situation.of", { name })));
    return mountSituation(root, client, { character: id, also, onclose });
  });
}
