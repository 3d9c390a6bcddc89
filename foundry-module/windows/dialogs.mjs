/** The shared forms that have a window to themselves, and the ways to them: the clock, an import, undo and creation. */

import { randomId } from "/web/kit/client/requests.mjs";
import { h } from "/web/kit/dom.mjs";
import { t } from "/web/kit/i18n.mjs";
import { userName } from "/web/kit/text.mjs";
import { awaitingApproval, mountGenerate } from "/web/screens/creation/approvals.mjs";
import { noticeDiscard } from "/web/screens/creation/discards.mjs";
import { mayCreate } from "/web/screens/creation/wizard.mjs";
import { directingButtons } from "/web/screens/directing/directing.mjs";
import { mountClock } from "/web/screens/evenings/clock.mjs";
import { mountImport } from "/web/screens/sheet/files.mjs";
import { mountUndo } from "/web/screens/undo/undo.mjs";
import { worldIsLinked } from "../base/package.mjs";
import { notify, say } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { characterOf, tie } from "../connection/ties.mjs";
import { defineDialog } from "./window.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

const clockDialog = defineDialog("clock");

export const openClock = () => clockDialog((root, onclose) => mountClock(root, connected(), { onclose }));

const directingDialogs = {
  narrate: defineDialog("narrate"),
  secret_roll: defineDialog("secret_roll"),
  contest: defineDialog("contest"),
};

/** @param {Welcomed} gm */
export const directingTools = (gm) => directingButtons(gm, (_title, mount, name) => directingDialogs[name](mount));

const importDialog = defineDialog("import");

/**
 * @param {Actor.Implementation} actor
 * @param {string} [exported] The text of a file to read in place of the actor, perhaps from another game system.
 */
export function openImport(actor, exported) {
  const gm = connected();
  const known = characterOf(actor);
  const whose = known ? { character: known.id } : { character: randomId(), fields: tie(actor) };
  const source = exported ?? { ...actor.toObject(), name: actor.token && known ? known.name : actor.name };
  return importDialog((root, onclose) => mountImport(root, gm, { actor: source, ...whose, onclose }));
}

/** What a player does alone while making a character, which the GM may not have seen at all. */
const isCreation = (/** @type {Wire.AnyCommand} */ command) => "user" in command;
/** What the bridge sends unasked, as things are done on the map. A GM who types `undo` seldom means one of these. */
const HOUSEKEEPING = ["put_character", "edit_character", "delete_character", "import_actor", "leave_encounter"];
/** A player's note on a stranger is a meeting, and may have come after what the GM means to take back. */
const UNEXPECTED = [...HOUSEKEEPING, "meet"];

const undoDialog = defineDialog("undo");

/** @param {Wire.PreviewUndoResult} preview */
const show = (preview) => undoDialog((root, onclose) => mountUndo(root, connected(), { preview, onclose }));

export async function openUndo() {
  await show(await connected().ask({ type: "preview_undo" }));
}

/** Take back a game action at once, and ask about anything else. */
export async function undoOrAsk() {
  const gm = connected();
  const preview = await gm.ask({ type: "preview_undo" });
  if (UNEXPECTED.includes(preview.command.type) || isCreation(preview.command)) await show(preview);
  else await gm.send({ type: "undo", seq: preview.entry.seq });
}

const generateDialog = defineDialog("generate");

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

/** So may a player, when the GM takes away what they were making, or the table itself. */
export function announceLosses() {
  let [making, linked] = [false, worldIsLinked()];
  connection.watch(() => {
    if (game.user.isGM) return;
    if (linked && !worldIsLinked()) notify("warn", say("link.disconnected"));
    linked = worldIsLinked();
    const { client } = connection;
    if (!client?.state) return;
    if (noticeDiscard(client) && making) notify("warn", t("creation.discarded"));
    making = Boolean(client.state.creations?.[client.user ?? ""]);
  });
}

/**
 * @param {Welcomed} client
 * @param {(character: string) => void} show
 */
export function generateButton(client, show) {
  const onclick = () =>
    generateDialog((root, close) =>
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
