/**
 * What macros and chat commands can do. Characters and weapons go by name or id; whatever is left out is taken from
 * the map and the open sheet, and any further field goes to the server as it is.
 */

import { clockText, t } from "/web/kit/i18n.mjs";
import { visibility } from "../base/versions.mjs";
import { notify, Problem, say } from "../base/words.mjs";
import { connected } from "../connection/connection.mjs";
import { actorOf, hiddenOnMap } from "../connection/ties.mjs";
import { measure } from "../sync/map.mjs";
import { muster } from "../sync/tracker-edits.mjs";
import { aimedAt, cast, chosen, group, matching, subject, weaponNamed } from "./names.mjs";

/**
 * @typedef {{character?: string, characters?: string | string[], weapon?: string, target?: string, [field: string]: unknown}} Order
 */

/** The server checks every field, so a macro's are not checked twice. @param {object} command */
const send = (command) => connected().send(/** @type {Wire.AnyCommand} */ (command));

/**
 * @param {Wire.CharacterView} character
 * @param {string} [typed]
 */
function gun(character, typed) {
  if (typed) return weaponNamed(character, typed);
  const guns = character.weapons?.filter(({ dropped, ranged }) => ranged && !dropped) ?? [];
  if (guns.length !== 1) throw new Problem("actions.which_weapon", { name: character.name });
  return guns[0];
}

/** @param {string} type */
const bySubject =
  (type) =>
  async (/** @type {Order} */ { character, ...rest } = {}) =>
    send({ ...rest, type, character: (await subject(character)).id });

/** @param {string} type */
const withAmmunition =
  (type) =>
  async (/** @type {Order} */ { character, weapon, ...rest } = {}) => {
    const holder = await subject(character);
    const { id, name, ranged } = gun(holder, weapon);
    if (!ranged) throw new Problem("actions.no_ammunition", { name });
    return send({ ...rest, type, character: holder.id, weapon: id });
  };

/**
 * In "shoot Thug", the one name is the target if it is no weapon of theirs.
 * @param {Order} order
 */
async function readAttack({ character, weapon, target, ...rest }) {
  const attacker = await subject(character);
  const unarmed = weapon && !target && !matching(attacker.weapons ?? [], weapon).length;
  const [means, whom] = unarmed && matching(cast(), weapon).length ? [undefined, weapon] : [weapon, target];
  return { attacker, weapon: means, target: await aimedAt(attacker.id, whom), rest };
}

/** @param {string} type */
const atTarget =
  (type) =>
  async (/** @type {Order} */ order = {}) => {
    const { attacker, weapon, target, rest } = await readAttack(order);
    if (!target) throw new Problem("actions.whom");
    return send({ ...rest, type, character: attacker.id, target, weapon: weapon && weaponNamed(attacker, weapon).id });
  };

/** @type {Record<string, (order?: Order) => Promise<Wire.Ok>>} */
export const ACTIONS = {
  async check(order) {
    const check = { visibility: visibility(), ...order };
    const ok = await bySubject("check")(check);
    if (check.visibility === "blind" && !game.user.isGM) notify("info", t("panel.blind_done"));
    return ok;
  },
  async shoot(order = {}) {
    const { attacker, weapon, target, rest } = await readAttack(order);
    const { distance, inSight, bystanders } = (target && measure(attacker.id, target)) || {};
    const strays = connected().rulebook.features.includes("strays");
    const further = /** @type {string[]} */ (rest.also ?? []).map((id) => [id, measure(attacker.id, id)?.distance]);
    const map = {
      distances: Object.fromEntries(further.filter(([, metres]) => typeof metres === "number")),
      distance: rest.band ? undefined : distance,
      in_sight: inSight,
      bystanders: strays ? bystanders : undefined,
    };
    return send({ ...map, ...rest, type: "shoot", character: attacker.id, weapon: gun(attacker, weapon).id, target });
  },
  reload: withAmmunition("reload"),
  aim: atTarget("aim"),
  strike: atTarget("strike"),
  firstAid: atTarget("first_aid"),
  search: bySubject("search"),
  /** Its characters are in plain sight from then on, unless the map hides them. */
  async fight({ character, characters = character, ...rest } = {}) {
    const fighters = await group(characters);
    const staysHidden = (/** @type {string} */ id) => {
      const actor = actorOf(connected().state.characters[id]);
      return Boolean(actor && hiddenOnMap(actor));
    };
    return muster(new Map(fighters.map((id) => [id, staysHidden(id)])), rest);
  },
  nextTurn() {
    const { round, current } = connected().state.encounter ?? {};
    return send({ type: "next_turn", round, current });
  },
  askRoll: async ({ character, characters = character, ...rest } = {}) =>
    send({ visibility: visibility(), ...rest, type: "ask_roll", characters: await group(characters) }),
  async groupCheck({ character, characters = character, ...rest } = {}) {
    const [leader, ...helpers] = await group(characters);
    if (!helpers.length) throw new Problem("actions.helpers");
    return send({ ...rest, type: "group_check", character: leader, helpers: helpers.map((id) => ({ character: id })) });
  },
  async harm({ character, characters = character, ...rest } = {}) {
    const victims = await chosen(characters);
    if (!victims.length) throw new Problem("actions.who");
    return send({ ...rest, type: "harm", characters: victims });
  },
  adjustHp: bySubject("adjust_hp"),
  treat: bySubject("treat"),
  resupply: withAmmunition("resupply"),
  announceLastMagazine: withAmmunition("announce_last_magazine"),
  /** The clock has no card in the chat, so this is the only sign that it has moved. */
  async advanceClock(order) {
    const ok = await send({ ...order, type: "advance_clock" });
    notify(
      "info",
      say("actions.clock", { time: clockText(connected().state.clock, connected().state.settings.calendar) }),
    );
    return ok;
  },
  undo: () => send({ type: "undo" }),
};

/**
 * For a key or a chat command, which in a fight must not spend the action on nobody. A macro may.
 * @param {Order} [order]
 */
export async function shootAtSomeone(order = {}) {
  if (connected().state.encounter && !(await readAttack(order)).target) throw new Problem("actions.whom");
  return ACTIONS.shoot(order);
}
