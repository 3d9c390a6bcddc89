/** Our icons on tokens: one for each condition and situation, and the GM's mark for the surprised. */

import { situationName } from "/web/screens/status/status.mjs";
import { guard } from "../base/guard.mjs";
import { PACKAGE } from "../base/package.mjs";
import { addStatus } from "../base/versions.mjs";
import { connection } from "../connection/connection.mjs";

const CONDITION_ICONS = { seriously_wounded: "blood", dying: "unconscious", down: "falling", dead: "skull" };
const SITUATION_ICONS = { cover: "shield", posture: "down", vehicle: "wingfoot" };

const statusId = (/** @type {string} */ name) => `${PACKAGE}-${name}`;
const SURPRISED = statusId("surprised");
const SITUATION = statusId("situation-");
export const STATUSES = [...Object.keys(CONDITION_ICONS).map(statusId), SURPRISED];

/** @typedef {Actor.Implementation} FoundryActor */

/** Conditions are left out of the HUD, since only the server sets them. */
export function registerStatuses() {
  for (const [name, icon] of Object.entries({ ...CONDITION_ICONS, surprised: "daze" })) {
    const id = statusId(name);
    addStatus({ id, name: `RECAMARA.token.${name}`, img: `icons/svg/${icon}.svg`, hud: id === SURPRISED });
  }
}

/** @type {(actor: FoundryActor, id: string, active: boolean) => Promise<void>} */
async function setStatus(actor, id, active) {
  await guard("statuses", () => actor.statuses.has(id) === active || actor.toggleStatusEffect(id, { active }));
}

/**
 * @param {FoundryActor} actor
 * @param {Wire.CharacterView["condition"]} shown
 */
export async function showCondition(actor, shown) {
  // The tracker's button adds Foundry's own mark as well, even to someone hidden, and only the dead keep it.
  if (shown !== "dead") await setStatus(actor, CONFIG.specialStatusEffects.DEFEATED, false);
  for (const condition of Object.keys(CONDITION_ICONS))
    await setStatus(actor, statusId(condition), condition === shown);
}

/** @type {Set<string>} */
const situationsKnown = new Set();

/**
 * Only the server knows a game's situations, so Foundry learns of each when it is first needed.
 * @param {FoundryActor} actor
 * @param {string[]} presets
 */
export async function showSituation(actor, presets) {
  const rulebook = connection.client?.rulebook ?? null;
  const shown = [...actor.statuses].flatMap((id) => (id.startsWith(SITUATION) ? id.slice(SITUATION.length) : []));
  for (const preset of new Set([...shown, ...presets])) {
    const id = SITUATION + preset;
    if (!situationsKnown.has(id)) {
      const kind = rulebook?.presets.find((each) => each.id === preset)?.situation ?? "posture";
      addStatus({
        id,
        name: situationName(preset, rulebook),
        img: `icons/svg/${SITUATION_ICONS[kind]}.svg`,
        hud: false,
      });
      situationsKnown.add(id);
    }
    await setStatus(actor, id, presets.includes(preset));
  }
}

/** @param {FoundryActor | null} actor */
export const isSurprised = (actor) => Boolean(guard("statuses", () => actor?.statuses.has(SURPRISED)));

/** @type {(actor: FoundryActor, surprised: boolean) => Promise<void>} */
export const showSurprise = (actor, surprised) => setStatus(actor, SURPRISED, surprised);

/** @param {FoundryActor} actor */
export async function clearStatuses(actor) {
  await clearConditions(actor);
  await showSurprise(actor, false);
}

/**
 * Nobody can take these off a token by hand.
 * @param {FoundryActor} actor
 */
export async function clearConditions(actor) {
  if (Object.keys(CONDITION_ICONS).some((name) => actor.statuses.has(statusId(name))))
    await showCondition(actor, "fine");
  await showSituation(actor, []);
}
