/** Foundry lets any owner rename an actor, and its character follows. The table's settings may forbid players that. */

import { publicName } from "/web/kit/text.mjs";
import { hook } from "../base/guard.mjs";
import { attempt, notify, say } from "../base/words.mjs";
import { clientOrCopy } from "../connection/stored-copy.mjs";
import { characterOf } from "../connection/ties.mjs";
import { inTurn } from "./creation.mjs";

/** @type {(actor: Actor.Implementation | null, user: User.Implementation | undefined) => boolean} */
export function nameIsLocked(actor, user) {
  const state = clientOrCopy()?.state;
  return Boolean(!user?.isGM && characterOf(actor, state) && !state?.settings.players_edit);
}

/** @param {Actor.Implementation | TokenDocument.Implementation} named A linked token's name is only its own. */
const actorNamedBy = (named) => (named instanceof Actor ? named : named.actorLink ? null : named.actor);

/** The player's page holds the change back, and a GM's takes back one that was made regardless. */
export function registerNameLock() {
  for (const type of /** @type {const} */ (["Actor", "Token"])) {
    /** @typedef {(named: any, changed: {name?: string | null}, options: object, user: string) => void} Handler */
    /** @type {Handler} */
    const holdBack = (named, changed) => {
      if (!changed.name || changed.name === named.name || !nameIsLocked(actorNamedBy(named), game.user)) return;
      delete changed.name;
      notify("warn", say("sheet.name_locked"));
    };
    /** @type {Handler} */
    const takeBack = (named, changed, _options, user) => {
      const character = game.user.isGM && changed.name && characterOf(actorNamedBy(named));
      if (character && nameIsLocked(actorNamedBy(named), game.users.get(user)))
        attempt(() => inTurn(() => named.update({ name: publicName(character) })));
    };
    hook("names", `preUpdate${type}`, holdBack);
    hook("names", `update${type}`, takeBack);
  }
}
