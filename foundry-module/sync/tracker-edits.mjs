/** The page where a tracker edit begins cancels it and sends a command. The bridge then writes what the server says. */

import { hook } from "../base/guard.mjs";
import { isMirrored, mirrored, PACKAGE, worldIsLinked } from "../base/package.mjs";
import { attempt, notify, Problem, say } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { actorOf, hiddenOnMap } from "../connection/ties.mjs";
import { ensureCharacter } from "./creation.mjs";
import { isSurprised } from "./statuses.mjs";
import { characterIn, isOrphan, isTableCombat } from "./tracker-mirror.mjs";

export function registerTracker() {
  // By then the game system has chosen its class.
  hook("tracker", "setup", keepRanks);

  hook("tracker", "preUpdateCombat", (combat, changed, options) => {
    if (isMirrored(options) || !worldIsLinked()) return true;
    const { round = combat.round, turn = combat.turn } = changed;
    if (!combat.started && round) return instead(() => begin(combat));
    if (!isOurs(combat, options) || (round === combat.round && turn === combat.turn)) return true;
    // With no direction it is Foundry keeping its place after a change of order, which the bridge sees to.
    const { direction } = /** @type {{direction?: number}} */ (options);
    return instead(() => direction && step(combat, direction, round !== combat.round));
  });

  hook("tracker", "preDeleteCombat", (combat, options) => {
    if (!isOurs(combat, options) || (connection.status() === "connected" && !connected().state.encounter)) return true;
    return instead(() => connected().send({ type: "end_encounter" }));
  });

  // The bridge writes nothing of a hidden character, so the GM's own adding and removing of one goes through.
  hook("tracker", "preCreateCombatant", (combatant, _data, options) => {
    if (!isOurs(combatant.parent, options)) return true;
    attempt(async () => muster(await enlist([combatant])), "tracker");
    return isConcealed(combatant) && connection.status() === "connected";
  });

  hook("tracker", "preDeleteCombatant", (combatant, options) => {
    if (!isOurs(combatant.parent, options) || isOrphan(combatant)) return true;
    attempt(() => {
      const character = fighter(combatant);
      return character && connected().send({ type: "leave_encounter", character: character.id });
    }, "tracker");
    return combatant.hidden && connection.status() === "connected";
  });

  hook("tracker", "preUpdateCombatant", (combatant, { initiative, hidden, defeated }, options) => {
    if (!isOurs(combatant.parent, options)) return true;
    if (differs(initiative, combatant.initiative)) return instead(() => reorder(combatant, initiative));
    if (differs(hidden, combatant.hidden)) return instead(() => hide(combatant, Boolean(hidden)));
    if (differs(defeated, combatant.defeated)) return instead(() => markDead(combatant));
    return true;
  });
}

/** No hook comes before these, and none could tell a rolled initiative from a typed one. Roll All goes through the first. */
function keepRanks() {
  const { prototype } = CONFIG.Combat.documentClass;
  for (const method of ["rollInitiative", "resetAll"]) {
    const original = Reflect.get(prototype, method);
    /** @type {(this: Combat.Implementation, ...args: unknown[]) => Promise<unknown>} */
    async function unlessOurs(...args) {
      if (!isOurs(this, {})) return original.apply(this, args);
      notify("info", say("tracker.no_rolls"));
      return this;
    }
    Reflect.set(prototype, method, unlessOurs);
  }
}

/**
 * @param {Combat.Implementation | null} combat
 * @param {object} options
 */
function isOurs(combat, options) {
  return !isMirrored(options) && worldIsLinked() && isTableCombat(combat) && Boolean(combat?.started);
}

/** @param {() => unknown} action */
function instead(action) {
  attempt(action, "tracker");
  return false;
}

const differs = (/** @type {unknown} */ wanted, /** @type {unknown} */ now) => wanted !== undefined && wanted !== now;

const isConcealed = (/** @type {Combatant.Implementation} */ combatant) =>
  Boolean(combatant.hidden || combatant.token?.hidden);

/**
 * A combatant's character, if it is in the encounter.
 * @param {Combatant.Implementation} combatant
 */
function fighter(combatant) {
  const { state } = connected();
  const character = characterIn(combatant, state);
  return character && state.encounter?.order.includes(character.id) ? character : undefined;
}

/**
 * Give combatants their characters, and say of each whether Foundry hides it.
 * @param {Combatant.Implementation[]} combatants
 */
async function enlist(combatants) {
  if (connected().role !== "gm") throw new Problem("tracker.gm_only");
  /** @type {Map<string, boolean>} */
  const hiding = new Map();
  for (const combatant of combatants) {
    if (!combatant.actor) throw new Problem("tracker.no_actor", { name: combatant.name ?? "" });
    hiding.set(await ensureCharacter(combatant.actor), isConcealed(combatant));
  }
  return hiding;
}

/** @type {Set<Combat.Implementation>} */
const beginning = new Set();

/** @param {Combat.Implementation} combat */
async function begin(combat) {
  if (beginning.has(combat)) return;
  if (connected().state.encounter) throw new Problem("tracker.running");
  if (!combat.combatants.size) throw new Problem("tracker.empty");
  const mark = (/** @type {boolean} */ encounter) =>
    combat.update({ flags: { [PACKAGE]: { encounter, prepared: true } } }, mirrored());
  beginning.add(combat);
  try {
    const hiding = await enlist(combat.combatants.contents);
    await mark(true);
    await muster(hiding);
  } catch (error) {
    await mark(false);
    throw error;
  } finally {
    beginning.delete(combat);
  }
}

/**
 * The command names the turn that the tracker shows, so that a second click before it has moved is `stale`.
 * @param {Combat.Implementation} combat
 * @param {number} direction
 * @param {boolean} crossesRound
 */
async function step(combat, direction, crossesRound) {
  const client = connected();
  const { round, combatant, turns } = combat;
  const type = direction > 0 ? "next_turn" : "previous_turn";
  const shown = turns.filter((each) => each === combatant || !(each.hidden || each.defeated));
  // From the edge of the order Foundry turns one step into a change of round, but a hidden turn may come first.
  const wholeRound = crossesRound && client.role === "gm" && combatant !== shown.at(direction > 0 ? -1 : 0);
  const current = combatant ? characterIn(combatant, client.state)?.id : client.state.encounter?.current;
  await client.send(wholeRound ? { type: "change_round", round, back: direction < 0 } : { type, round, current });
}

/**
 * @param {Combatant.Implementation} combatant
 * @param {number | null | undefined} initiative
 */
async function reorder(combatant, initiative) {
  const gm = connected();
  const moved = fighter(combatant)?.id;
  if (!moved || typeof initiative !== "number") return;
  const slower = combatant.parent?.turns.find(
    (other) => other !== combatant && (other.initiative ?? Infinity) < initiative,
  );
  const order = gm.state.encounter?.order.filter((id) => id !== moved) ?? [];
  const index = order.indexOf((slower && fighter(slower)?.id) ?? "");
  await gm.send({ type: "reorder_encounter", order: order.toSpliced(index < 0 ? order.length : index, 0, moved) });
}

/**
 * @param {Combatant.Implementation} combatant
 * @param {boolean} hidden
 */
async function hide(combatant, hidden) {
  const character = fighter(combatant);
  if (!character) throw new Problem("tracker.not_fighting", { name: combatant.name ?? "" });
  const actor = actorOf(character);
  if (!hidden && actor && hiddenOnMap(actor)) throw new Problem("tracker.token_hidden");
  await connected().send({ type: "edit_character", character: character.id, changes: { hidden } });
}

/** @param {Combatant.Implementation} combatant */
async function markDead(combatant) {
  const character = fighter(combatant);
  if (!character) throw new Problem("tracker.not_fighting", { name: combatant.name ?? "" });
  await connected().send({ type: "set_wounds", character: character.id, dead: character.condition !== "dead" });
}

// Bringing characters into a fight, from the tracker or the chat.

/**
 * Begin or join the encounter in one entry, with all that it hides and reveals, and with Foundry's Surprised marks.
 * @param {Map<string, boolean>} hiding Whether each character is to be hidden.
 * @param {object} [more] Further fields of the command.
 */
export function muster(hiding, more) {
  const gm = connected();
  const characters = [...hiding.keys()];
  const becomes = (/** @type {boolean} */ hidden) =>
    characters.filter((id) => hiding.get(id) === hidden && gm.state.characters[id].hidden === !hidden);
  return gm.send({
    surprised: characters.filter((id) => isSurprised(actorOf(gm.state.characters[id]))),
    reveal: becomes(false),
    hide: becomes(true),
    ...more,
    type: gm.state.encounter ? "join_encounter" : "start_encounter",
    characters,
  });
}
