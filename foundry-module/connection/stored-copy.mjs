/** All that is a player's, kept in their browser so that they can read it and work on it with no GM online. */

import { Client } from "/web/kit/client/client.mjs";
import { outboxOf } from "/web/kit/client/outbox.mjs";
import { Refusal } from "/web/kit/client/refusal.mjs";
import { Shelf } from "/web/kit/client/shelf.mjs";
import { merge } from "/web/kit/client/state.mjs";
import { draftsBy, keepDrafts } from "/web/kit/forms/drafts.mjs";
import { source } from "/web/kit/pictures/transfer.mjs";
import { report } from "../base/guard.mjs";
import { installed, PACKAGE, worldIsLinked } from "../base/package.mjs";
import { connection } from "./connection.mjs";
import { Shelver, shelvedAnswer } from "./shelving.mjs";
import { actorOf } from "./ties.mjs";

/** @import { Welcomed } from "./connection.mjs" */

/**
 * @typedef {object} Copy
 * @property {string} version
 * @property {string} table Its id.
 * @property {string} name The table's.
 * @property {number} at
 * @property {Wire.StateView} state
 * @property {Wire.RulebookResult} rulebook
 */

/** @type {Wire.AnyEvent["type"][]} */
const CHANGE_RECAPS = ["evening_ended", "recap_added", "undone"];

/** The storage is shared by every world and user at one address. */
const key = () => `${PACKAGE}.copy.${game.world.id}/${game.user.id}`;
const table = () => game.settings.get(PACKAGE, "table");

/** It is apart from the copy, and outlasts it. */
export const ownOutbox = () => outboxOf({ table: table(), user: game.user.id });

/** @type {Shelf} */
let shelf;
/** @type {Shelver | undefined} */
let shelver;
/** @type {{text: string | null, copy: Copy | null}} */
let lastRead = { text: null, copy: null };
/** @type {{copy: Copy, lost: string, client: CopyClient} | null} */
let shown = null;

export function eraseCopy() {
  if (localStorage.getItem(key()) === null) return;
  localStorage.removeItem(key());
  void shelver?.clear();
}

/** None if another version made it, since its shape may differ. */
function read() {
  const text = localStorage.getItem(key());
  if (text !== lastRead.text) lastRead = { text, copy: JSON.parse(text ?? "null") };
  return lastRead.copy?.version === installed().version ? lastRead.copy : null;
}

export function keepCopy() {
  shelf = new Shelf(key());
  shelver = new Shelver(shelf);
  // This user may have been a player until today.
  if (game.user.isGM) return eraseCopy();
  source.shelf = shelf;
  /** @type {Wire.StateView | null} */
  let kept = null;
  /** @type {Client | null} */
  let followed = null;

  function follow(recapsDue = false) {
    const { client } = connection;
    if (client?.status !== "connected" || !worldIsLinked()) {
      kept = null;
      if (!worldIsLinked() || read()?.table !== table()) eraseCopy();
    } else if (client.told && (recapsDue || client.told !== kept)) {
      const state = ownPart(client.told);
      if (!kept) shelver?.archiveChanged();
      if (write(client, state)) shelver?.follow(client, state, recapsDue || !kept).catch(report);
      kept = client.told;
    }
  }

  connection.watch(() => {
    if (connection.client !== followed) {
      followed = connection.client;
      followed?.on("archive", (changes) => shelver?.archiveChanged(changes));
      followed?.on("board", () => follow());
      followed?.on("entry", ({ events }) => events.some(({ type }) => CHANGE_RECAPS.includes(type)) && follow(true));
    }
    follow();
  });
}

/**
 * Without the fight, and without other characters unless they have signed a note.
 * @type {(state: Wire.StateView) => Wire.StateView}
 */
function ownPart(state) {
  const authors = new Set(Object.values(state.notes ?? {}).map(({ character }) => character));
  const kept = Object.entries(state.characters).filter(([id, each]) => isOwn(each) || authors.has(id));
  return { ...state, characters: Object.fromEntries(kept), prompts: {}, contests: {}, encounter: null };
}

/** @param {Wire.CharacterView} character */
const isOwn = ({ owners }) => owners.includes(game.user.id);

/** @type {(client: Welcomed, state: Wire.StateView) => boolean} Whether there was room. */
function write({ table: name, rulebook }, state) {
  /** @type {Copy} */
  const copy = { version: installed().version, table: table(), name, at: Date.now(), state, rulebook };
  try {
    localStorage.setItem(key(), JSON.stringify(copy));
    return true;
  } catch (error) {
    // No copy is better than an old one.
    eraseCopy();
    report(error);
    return false;
  }
}

/** A client that never has a link. What can wait goes to the outbox, and the rest is refused at once. */
class CopyClient extends Client {
  /** @type {(copy: Copy, state: Wire.StateView) => CopyClient} */
  static of({ name, rulebook }, state) {
    const client = new CopyClient({ open: null, hello: {} });
    Object.assign(client, { told: state, rulebook, table: name, role: "player", user: game.user.id });
    client.keepWork(ownOutbox());
    keepDrafts(client, draftsBy({ table: table(), role: "player", user: game.user.id }));
    return client;
  }

  /**
   * @override
   * @type {Client["ask"]}
   */
  async ask(query) {
    const answer = await shelvedAnswer(shelf, query);
    if (!answer) throw new Refusal("not_in_copy");
    return /** @type {any} */ (answer);
  }
}

/** The copy as a client, less any character that the GM has since taken away in Foundry. */
export function storedCopy() {
  const copy = read();
  if (!copy) return null;
  const own = Object.values(copy.state.characters).filter(isOwn);
  const lost = own.filter((character) => actorOf(character)?.isOwner === false).map(({ id }) => id);
  if (shown?.copy !== copy || shown.lost !== lost.join()) {
    shown?.client.keepWork(null);
    const state = merge(copy.state, { characters: Object.fromEntries(lost.map((id) => [id, null])) });
    shown = { copy, lost: lost.join(), client: CopyClient.of(copy, state) };
  }
  return { at: copy.at, client: /** @type {Welcomed} */ (shown.client) };
}

/** The live client, even while its line is down, or else the copy's. */
export const clientOrCopy = () => connection.client ?? storedCopy()?.client ?? null;
