/** Whom an attack is aimed at and how: what the map or the fight so far says, unless the user has said otherwise. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { others } from "../../kit/forms/acting.mjs";
import { mostItems } from "../../kit/forms/limits.mjs";
import { parseFaces } from "../../kit/forms/numbers.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { ONE_ROLL, readDamageRoll, readPhysical, readRoll } from "../rolls/roll-fields.mjs";
import { distanceName, ONCE, presetNames, readDistances, readPresets, readRange } from "../rolls/shot-fields.mjs";

/** @import { Option } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {import("../rolls/roll-fields.mjs").RollFields & import("../rolls/shot-fields.mjs").ShotFields
 *   & import("../sheet/corrections.mjs").CountFields
 *   & Record<"target" | "wield" | "trait" | "manoeuvre" | `${"burst" | "receiver"}_${string}`, string>
 *   & {also: string[], bystanders: string[], in_sight: boolean}} CombatFields
 *
 * @typedef {import("../../kit/forms/acting.mjs").Acting<CombatFields> & {
 *   odds: import("../rolls/odds.mjs").OddsWatch,
 *   ranges: import("./ranges.mjs").Ranges,
 *   aimAt: (target: string) => void,
 * }} Fighter
 */

/**
 * The fields that the map fills in for a target, and for any further ones.
 * @type {(also?: string[]) => (keyof CombatFields)[]}
 */
export const measuredFields = (also = []) => ["distance", "band", "in_sight", "bystanders", ...also.map(distanceName)];
/** What an attack uses up. */
export const ONE_ATTACK = /** @type {const} */ ([...ONE_ROLL, ONCE, "trait", "manoeuvre", "damage_roll"]);

/**
 * What was said of one target is not carried to the next, and what overrode the map lasts until the map changes.
 * @param {Fighter} context
 */
export function followAim(context) {
  const { state, rulebook, draft, host, ranges } = context;
  draft.follow("targeted", JSON.stringify([targetedBy(context), host.obstacle?.()]), ["target", "also"]);
  // A target is kept from one turn to the next, unless they have died.
  const dead = state.characters[draft.text("target")]?.condition === "dead";
  draft.follow("round", `${ranges.fight} ${state.encounter?.round}`, dead ? ["target"] : []);

  const { target, distance, band } = aimOf(context);
  draft.startFrom({ band });
  if (target)
    draft.follow("target", target, [...measuredFields(), "also", "difficulty", "modifier", ...presetNames(rulebook)]);
  draft.follow("distance", `${ranges.fight} ${distance} ${band}`, ["distance", "band"]);

  const { further, blocked } = aimOf(context);
  for (const { id, distance } of further) {
    draft.follow(`distance ${id}`, `${ranges.fight} ${target} ${distance}`, [distanceName(id)]);
  }
  draft.follow("sight", String(blocked), ["in_sight"]);
}

/** @param {Fighter} context */
const targetedBy = ({ host, character }) => (host.targets?.(character.id) ?? []).filter((id) => id !== character.id);

/** @param {Fighter} context */
export function aimOf(context) {
  const { state, rulebook, draft } = context;
  const targeted = targetedBy(context);
  /** @type {Option[]} */
  const targets = [["", t("panel.no_target")], ...others(context)];
  const target = draft.choice("target", targets, targeted[0]);
  const { map, distance, band } = knownRange(context, target);
  const strays = rulebook.features.includes("strays");
  const several = target !== "" && (strays || firesBullets(context, wielded(context)));
  const rest = several ? targets.filter(([id]) => id && id !== target) : [];
  const also = draft
    .list("also", rest, draft.has("target") ? [] : targeted.slice(1))
    .slice(0, mostItems(rulebook, "shoot.also"));
  const near = strays ? rest.filter(([id]) => !also.includes(id)) : [];
  const bystanders = draft.list("bystanders", near, map?.bystanders).slice(0, mostItems(rulebook, "shoot.bystanders"));
  const further = also.map((id) => ({ id, name: state.characters[id].name, ...knownRange(context, id) }));
  const blocked = [map, ...further.map((each) => each.map)].some((each) => each?.inSight === false);
  const inSight = draft.flag("in_sight", !blocked);
  return { targets, target, map, distance, band, rest, also, further, near, bystanders, blocked, inSight };
}

/**
 * Whether how far off a target is makes any difference to a shot with that weapon.
 * @param {Wire.RulebookResult} rulebook
 * @param {Wire.WeaponView | null} weapon
 */
export function hasRanges({ bands }, weapon) {
  return Boolean(Object.keys(bands).length > 0 ? weapon?.range || weapon?.point_blank : weapon?.range_edges?.length);
}

/**
 * @param {Fighter} context
 * @param {string} target
 * @returns {{map: import("../../kit/forms/acting.mjs").Measure | null, distance?: number, band?: string}}
 */
function knownRange({ character, host, ranges }, target) {
  const map = (target && host.measure?.(character.id, target)) || null;
  return typeof map?.distance === "number"
    ? { map, distance: map.distance }
    : { map, ...ranges.between(character.id, target) };
}

/**
 * Remember the ranges that have been typed for the present targets, though no shot may follow.
 * @param {Fighter} context
 */
export function keepRange(context) {
  const { character, rulebook, draft, ranges } = context;
  const { target, distance, further } = aimOf(context);
  try {
    if (target && (draft.has("distance") || draft.has("band"))) {
      ranges.note(character.id, target, readRange(draft, rulebook, distance));
    }
    for (const each of further.filter(({ id }) => draft.has(distanceName(id)))) {
      ranges.note(character.id, each.id, { distance: readDistances(draft, rulebook, [each])[each.id] });
    }
  } catch (error) {
    // The odds already say what is wrong with it.
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * What can be attacked with: guns, then other weapons, then bare hands.
 * @param {Fighter} context
 * @returns {Option[]}
 */
export function wieldOptions({ character: { weapons = [] } }) {
  const held = weapons.filter(({ dropped }) => !dropped).sort((a, b) => Number(!a.ranged) - Number(!b.ranged));
  return [...held.map(({ id, name }) => /** @type {Option} */ ([id, name])), ["", t("card.unarmed")]];
}

/**
 * The weapon in hand, or null for none.
 * @param {Fighter} context
 */
export function wielded(context) {
  const options = wieldOptions(context);
  const picked = context.draft.choice("wield", options, options[0][0]);
  return context.character.weapons?.find(({ id }) => id === picked) ?? null;
}

/**
 * The attack that the weapon in hand would make on someone, were they picked now.
 * @param {Fighter} context
 * @param {string} target
 * @returns {Wire.Shoot | Wire.Strike}
 */
export function attackAt(context, target) {
  const { draft } = context;
  const [weapon, picked] = [wielded(context), aimOf(context).target === target];
  const who = { character: context.character.id, target, trait: draft.text("trait") || undefined };
  if (!weapon?.ranged)
    return { type: "strike", ...who, weapon: weapon?.id, ...(picked && readStrike(context, weapon)) };
  if (picked) return { type: "shoot", ...who, ...readShot(context, weapon) };
  const { map, ...range } = knownRange(context, target);
  return {
    type: "shoot",
    ...who,
    weapon: weapon.id,
    burst: readBurst(context, weapon),
    in_sight: map?.inSight,
    ...withRange(context, range),
  };
}

/**
 * A shot's range, and its other presets. A band comes before a distance, and in some games it is a preset itself.
 * @param {Fighter} context
 * @param {{distance?: number | null, band?: string | null}} range
 * @param {string[]} [presets]
 * @returns {Pick<Wire.Shoot, "distance" | "band" | "presets">}
 */
function withRange({ rulebook }, { distance, band }, presets = []) {
  if (!band) return { distance, presets };
  if (rulebook.range_presets.includes(band)) return { presets: [band, ...presets] };
  return { band: /** @type {Wire.Shoot["band"]} */ (band), presets };
}

/**
 * The aim, unless it comes from a map whose target cannot be attacked.
 * @param {Fighter} context
 */
function clearAim(context) {
  const aim = aimOf(context);
  const obstacle = !context.draft.has("target") && context.host.obstacle?.();
  if (obstacle) throw new Refusal("obstacle", { message: obstacle });
  return aim;
}

/**
 * @param {Fighter} context
 * @param {Wire.WeaponView | null} weapon
 * @param {boolean} [bullets] The box for the dice then holds several rolls, and is not read as one.
 */
function readAttack(context, weapon, bullets = false) {
  return {
    ...readRoll(bullets ? { ...context, mayTypeDice: () => false } : context),
    ...(bullets && { rolls: readBulletRolls(context) }),
    trait: context.draft.text("trait") || undefined,
    physical: readPhysical(context),
    damage_roll: readDamageRoll(context, weapon),
  };
}

/**
 * The attack as it has been prepared. Any weapon can be thrown, and any gun swung.
 * @type {(context: Fighter, type: "shoot" | "strike", weapon: Wire.WeaponView | null) => Wire.Shoot | Wire.Strike}
 */
export function attackCommand(context, type, weapon) {
  const character = context.character.id;
  return type === "shoot" && weapon
    ? { type, character, ...readShot(context, weapon) }
    : { type: "strike", character, ...readStrike(context, weapon) };
}

/**
 * @param {Fighter} context
 * @param {Wire.WeaponView} weapon
 * @returns {Omit<Wire.Shoot, "type" | "character">}
 */
function readShot(context, weapon) {
  const { draft, rulebook } = context;
  const { target, distance, also, further, bystanders, inSight } = clearAim(context);
  const range = readRange(draft, rulebook, distance);
  // A band can stand for them all, unless another is known for one of them.
  const needed = (/** @type {string | undefined} */ band) =>
    hasRanges(rulebook, weapon) && (range.distance !== undefined || (band !== undefined && band !== range.band));
  const apart = further.map((each) => ({ ...each, needed: needed(each.band) }));
  return {
    weapon: weapon.id,
    target: target || undefined,
    also,
    distances: readDistances(draft, rulebook, apart),
    bystanders,
    in_sight: inSight,
    burst: readBurst(context, weapon),
    ...withRange(context, range, readPresets(draft, rulebook)),
    ...readAttack(context, weapon, firesBullets(context, weapon)),
  };
}

/**
 * @param {Fighter} context
 * @param {Wire.WeaponView | null} weapon
 * @returns {Omit<Wire.Strike, "type" | "character">}
 */
function readStrike(context, weapon) {
  const manoeuvre = /** @type {Wire.Strike["manoeuvre"]} */ ((!weapon && context.draft.text("manoeuvre")) || undefined);
  return { target: neededTarget(context), weapon: weapon?.id, manoeuvre, ...readAttack(context, weapon) };
}

/** @type {(context: Fighter, weapon: Wire.WeaponView) => Wire.Shoot["burst"]} */
function readBurst(context, weapon) {
  const picked = context.draft.choice(`burst_${weapon.id}`, burstOptions(context, weapon));
  return /** @type {Wire.Shoot["burst"]} */ (picked || undefined);
}

/** @param {Fighter} context */
export function neededTarget(context) {
  const { target } = clearAim(context);
  if (!target) throw new Refusal("no_target");
  return target;
}

/**
 * @param {Fighter} context
 * @param {Wire.WeaponView} weapon
 * @returns {Option[]}
 */
export function burstOptions({ state, rulebook }, weapon) {
  const bullets = bulletsOf({ state, rulebook }, weapon);
  const bursts = rulebook.features.includes("rate_of_fire") ? bullets && { full: bullets } : weapon.bursts;
  const kinds = state.settings.extras?.includes("bursts") ? Object.entries(bursts || {}) : [];
  return [
    ["", t("panel.single_shot")],
    ...kinds.map(([kind, rounds]) => /** @type {Option} */ ([kind, `${term("burst", kind, rulebook)} (${rounds})`])),
  ];
}

// A burst in which each bullet has its own roll, and may have its own target.

/**
 * The bullets of such a burst, or 0 if this weapon cannot fire one at this table.
 * @param {Pick<Fighter, "state" | "rulebook">} table
 * @param {Wire.WeaponView} weapon
 */
function bulletsOf({ state, rulebook }, { rate_of_fire }) {
  const inPlay = rulebook.features.includes("rate_of_fire") && state.settings.extras?.includes("bursts");
  return inPlay && rate_of_fire && rate_of_fire > 1 ? rate_of_fire : 0;
}

/**
 * Whether such a burst is what the weapon is set to fire.
 * @param {Fighter} context
 * @param {Wire.WeaponView | null} weapon
 */
export function firesBullets(context, weapon) {
  return weapon !== null && bulletsOf(context, weapon) > 0 && context.draft.text(`burst_${weapon.id}`) !== "";
}

/**
 * The physical dice of all the bullets, typed one after another in the one box.
 * @param {Fighter} context
 */
function readBulletRolls({ draft, rulebook: { dice }, mayTypeDice }) {
  const faces = mayTypeDice(false) && parseFaces(draft.text("roll"), null);
  if (!faces) return undefined;
  const rolls = Math.ceil(faces.length / dice.length);
  return Array.from({ length: rolls }, (_, roll) => faces.slice(roll * dice.length, (roll + 1) * dice.length));
}
