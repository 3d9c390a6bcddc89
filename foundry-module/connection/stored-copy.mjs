/** A player's own sheets and clues, kept in their browser so that they can be read with no GM online. */

import { merge } from "/web/kit/client/state.mjs";
import { installed, PACKAGE, worldIsLinked } from "../base/package.mjs";
import { report } from "../base/words.mjs";
import { connection } from "./connection.mjs";
import { actorOf } from "./ties.mjs";

/** @typedef {{version: string, table: string, at: number, state: Wire.StateView, rulebook: Wire.RulebookResult}} Copy */

/** The storage is shared by every world and user at one address. */
const key = () => `${PACKAGE}.copy.${game.world.id}/${game.user.id}`;

export function eraseCopy() {
  localStorage.removeItem(key());
}

/** @returns {Copy | null} None if another version made it, since its shape may differ. */
function read() {
  const copy = JSON.parse(localStorage.getItem(key()) ?? "null");
  return copy?.version === installed().version ? copy : null;
}

export function keepCopy() {
  // This user may have been a player until today.
  if (game.user.isGM) return eraseCopy();
  /** @type {Wire.StateView | null} */
  let kept = null;
  connection.watch(() => {
    const { client } = connection;
    if (client?.status !== "connected" || !worldIsLinked()) {
      kept = null;
      if (!worldIsLinked() || read()?.table !== game.settings.get(PACKAGE, "table")) eraseCopy();
    } else if (client.state !== kept) {
      kept = client.state;
      write(client);
    }
  });
}

/** @param {import("./connection.mjs").Welcomed} client */
function write({ state, rulebook }) {
  const own = Object.entries(state.characters).filter(([, { owners }]) => owners.includes(game.user.id));
  const mine = { ...state, characters: Object.fromEntries(own), prompts: {}, encounter: null };
  const table = game.settings.get(PACKAGE, "table");
  // First, so that a full storage leaves no copy rather than an old one.
  eraseCopy();
  try {
    localStorage.setItem(
      key(),
      JSON.stringify({ version: installed().version, table, at: Date.now(), state: mine, rulebook }),
    );
  } catch (error) {
    report(error);
  }
}

/** The copy in the shape of a client, less any character that the GM has since taken away in Foundry. */
export function storedCopy() {
  const copy = read();
  if (!copy) return null;
  const lost = Object.values(copy.state.characters).filter((character) => actorOf(character)?.isOwner === false);
  const state = merge(copy.state, { characters: Object.fromEntries(lost.map(({ id }) => [id, null])) });
  const client = {
    state,
    rulebook: copy.rulebook,
    role: "player",
    user: game.user.id,
    status: "offline",
    on: () => () => {},
  };
  return { at: copy.at, client: /** @type {import("./connection.mjs").Welcomed} */ (/** @type {unknown} */ (client)) };
}
