/** Writes the encounter into Foundry's tracker. Every page can read that, so it goes by an observer's state. */

import { mirrored, PACKAGE } from "../base/package.mjs";
import { actorOf, characterOf, tokensOf } from "../connection/ties.mjs";
import { showSurprise } from "./statuses.mjs";
import { isUndo } from "./write-back.mjs";

/** Initiative is only a rank. The gaps leave room to type a number between two combatants. */
const RANK_STEP = 10;

/** @param {Combat.Implementation | null} combat */
export const isTableCombat = (combat) => Boolean(combat?.getFlag(PACKAGE, "encounter"));

/**
 * Foundry itself takes a combatant out of the tracker once its token is deleted, though not once its scene is.
 * @param {Combatant.Implementation} combatant
 */
export const isOrphan = ({ tokenId, token }) => Boolean(tokenId && !token);

/**
 * @param {Combatant.Implementation} combatant
 * @param {Wire.StateView} state
 * @returns {Wire.CharacterView | undefined}
 */
export function characterIn(combatant, state) {
  const id = combatant.getFlag(PACKAGE, "character");
  if (id) return state.characters[id];
  // Once its token is deleted, a combatant's actor is the template that the token was made from.
  return isOrphan(combatant) ? undefined : characterOf(combatant.actor, state);
}

/**
 * A hidden combatant that the GM put in the tracker stays at its foot with no initiative, and on its turn the tracker
 * is on nobody's. We never add one, except to put back with an undo what the GM had there.
 */
export class TrackerMirror {
  /** Whether the fight is over because its beginning was undone. */
  #rewound = false;
  /** @type {string[]} Those whom an undo has just put back in the fight. */
  #returning = [];

  /** @param {import("./listeners.mjs").Listeners} listeners */
  constructor(listeners) {
    listeners.on("deleteCombat", (combat) => shelve(combat, combat.combatants.contents), "tracker");
    listeners.on(
      "deleteCombatant",
      (combatant) => combatant.hidden && shelve(combatant.parent, [combatant]),
      "tracker",
    );
  }

  /** @param {Wire.Entry} entry An observer's. */
  hearShared(entry) {
    if (entry.changes?.encounter !== undefined) this.#rewound = isUndo(entry);
  }

  /**
   * @param {Wire.Entry} entry The GM's.
   * @param {Wire.StateView} before
   */
  hearWhole(entry, before) {
    const encounter = entry.changes?.encounter;
    if (encounter === undefined) return;
    const order = (isUndo(entry) && encounter?.order) || [];
    this.#returning = order.filter((id) => !before.encounter?.order.includes(id));
  }

  /**
   * @param {Wire.StateView} shared
   * @param {Wire.StateView} whole The GM's, to tell whom a hidden combatant stands for.
   */
  async write(shared, whole) {
    const { encounter } = shared;
    const ours = game.combats.filter(isTableCombat);
    const kept = encounter ? (ours.find((combat) => combat.started) ?? ours[0]) : undefined;
    for (const combat of ours) if (combat !== kept && combat.started) await this.#close(combat);
    if (!encounter) return;

    const combat =
      kept ?? (await Combat.create({ active: true, flags: { [PACKAGE]: { encounter: true } } }, mirrored()));
    if (!combat) return;
    // A combat that is linked to a scene shows on no other, and takes nobody from elsewhere.
    if (combat.scene) await combat.update({ scene: null }, mirrored());
    await unshelve(combat, this.#returning.splice(0), whole);
    await mirrorCombatants(combat, encounter.order, shared);
    const index = combat.turns.findIndex((combatant) => characterIn(combatant, shared)?.id === encounter.current);
    const turn = index < 0 ? null : index;
    if (combat.round !== encounter.round || combat.turn !== turn)
      await combat.update({ round: encounter.round, turn }, mirrored());
    await mirrorSurprise(combat, shared, whole);
  }

  /** @param {Combat.Stored} combat */
  async #close(combat) {
    if (this.#rewound && combat.getFlag(PACKAGE, "prepared")) {
      const unranked = combat.combatants.map(({ id }) => ({ _id: id, initiative: null }));
      await combat.updateEmbeddedDocuments("Combatant", unranked, mirrored());
      await combat.update({ round: 0, turn: null, flags: { [PACKAGE]: { encounter: false } } }, mirrored());
      return;
    }
    for (const { actor } of this.#rewound ? [] : combat.combatants) if (actor) await showSurprise(actor, false);
    await combat.delete(mirrored());
  }
}

/**
 * Keep what an undo could not work out from the server. All of it was in the tracker, for anyone to read.
 * @param {Combat.Implementation | null} combat
 * @param {Combatant.Implementation[]} combatants
 */
async function shelve(combat, combatants) {
  if (!isTableCombat(combat)) return;
  const hidden = combatants.filter((combatant) => combatant.hidden);
  await game.settings.set(PACKAGE, "shelf", {
    prepared: Boolean(combat?.getFlag(PACKAGE, "prepared")),
    hidden: hidden.map(({ actorId, tokenId, sceneId }) => ({ actorId, tokenId, sceneId })),
  });
}

/**
 * @param {Combat.Stored} combat
 * @param {string[]} returning
 * @param {Wire.StateView} whole
 */
async function unshelve(combat, returning, whole) {
  if (!returning.length) return;
  const { prepared, hidden = [] } = game.settings.get(PACKAGE, "shelf");
  if (prepared && combat.getFlag(PACKAGE, "prepared") === undefined)
    await combat.update({ flags: { [PACKAGE]: { prepared } } }, mirrored());
  const back = hidden.filter(({ actorId, tokenId, sceneId }) => {
    const token = game.scenes.get(sceneId ?? "")?.tokens.get(tokenId ?? "");
    const character = characterOf(tokenId ? token?.actor : game.actors.get(actorId ?? ""), whole);
    return character?.hidden && returning.includes(character.id);
  });
  const combatants = back.map((place) => ({ ...place, hidden: true }));
  if (combatants.length) await combat.createEmbeddedDocuments("Combatant", combatants, mirrored());
}

/**
 * The mark lasts for as long as the surprise does. A hidden combatant's is taken off, but never put on.
 * @param {Combat.Stored} combat
 * @param {Wire.StateView} shared
 * @param {Wire.StateView} whole
 */
async function mirrorSurprise(combat, shared, whole) {
  const { order = [], surprised = [] } = whole.encounter ?? {};
  for (const combatant of combat.combatants.contents) {
    const character = characterIn(combatant, whole);
    const actor = actorOf(character);
    if (!character || !actor || !order.includes(character.id)) continue;
    if (!surprised.includes(character.id)) await showSurprise(actor, false);
    else if (shared.encounter?.surprised?.includes(character.id)) await showSurprise(actor, true);
  }
}

/**
 * @param {Combat.Stored} combat
 * @param {string[]} order
 * @param {Wire.StateView} shared
 */
async function mirrorCombatants(combat, order, shared) {
  const missing = new Set(order);
  /** @param {Wire.CharacterView} character */
  const fields = ({ id, name, condition }) => ({
    name,
    initiative: (order.length - order.indexOf(id)) * RANK_STEP,
    hidden: false,
    defeated: condition === "dead",
  });
  const flags = (/** @type {string} */ character) => ({ [PACKAGE]: { character } });

  const updates = [];
  const gone = [];
  for (const combatant of combat.combatants) {
    const stranded = combatant.sceneId && !game.scenes.has(combatant.sceneId);
    const character = characterIn(combatant, shared);
    const stays = !stranded && (character ? missing.delete(character.id) : combatant.actorId);
    const wanted = character
      ? { ...fields(character), ...(!combatant.tokenId && place(character)) }
      : { initiative: null, hidden: true };
    if (isOrphan(combatant) && !stranded) continue;
    if (!stays) gone.push(combatant.id ?? "");
    else if (Object.entries(wanted).some(([field, value]) => Reflect.get(combatant, field) !== value)) {
      updates.push({ _id: combatant.id, ...wanted, ...(character && { flags: flags(character.id) }) });
    }
  }
  const newcomers = [...missing].map((id) => ({
    ...place(shared.characters[id]),
    ...fields(shared.characters[id]),
    flags: flags(id),
  }));

  if (gone.length) await combat.deleteEmbeddedDocuments("Combatant", gone, mirrored());
  if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates, mirrored());
  if (newcomers.length) await combat.createEmbeddedDocuments("Combatant", newcomers, mirrored());
}

/** @param {Wire.CharacterView} character */
function place(character) {
  const actor = actorOf(character);
  const tokens = actor ? tokensOf(actor).filter((token) => !token.hidden) : [];
  const token = tokens.find((each) => each.parent?.active) ?? tokens[0];
  return {
    actorId: actor?.id ?? null,
    tokenId: token?.id ?? null,
    sceneId: token?.parent?.id ?? null,
  };
}
