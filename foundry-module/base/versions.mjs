/** All that differs between Foundry v13 and v14. The declarations are v13's, so what only v14 has is cast. */

import { guard } from "./guard.mjs";

/** v14 otherwise draws the icon only of an effect that has a duration. */
const ALWAYS_SHOW_ICON = 2;

const isV14 = () => game.release.generation >= 14;

/**
 * Who sees a check, by Foundry's roll mode. A mode that we do not know is private, never public.
 * @returns {"public" | "gm" | "blind"}
 */
export function visibility() {
  const setting = /** @type {"rollMode"} */ (isV14() ? "messageMode" : "rollMode");
  const mode = String(guard("roll_mode", () => game.settings.get("core", setting)));
  if (["publicroll", "public", "ic"].includes(mode)) return "public";
  return ["blindroll", "blind"].includes(mode) ? "blind" : "gm";
}

/**
 * What was typed in the chat box, which v14 hands over as HTML.
 * @param {string} message
 */
export function typedText(message) {
  const isHtml = isV14() && message.startsWith("<");
  return (isHtml ? (new DOMParser().parseFromString(message, "text/html").body.textContent ?? "") : message).trim();
}

/**
 * The other way round: plain text as the chat box would hand it over.
 * @param {string} text
 */
export function asTyped(text) {
  return isV14() ? `<p>${foundry.utils.escapeHTML(text)}</p>` : text;
}

/**
 * Whether a wall is in the way or, on v14, a floor. There, walls belong to a level, and those of both tokens count.
 * @param {Scene.Implementation} scene
 * @param {TokenDocument.Implementation[]} tokens
 * @param {Canvas.ElevatedPoint[]} ends
 * @returns {boolean}
 */
export function sightIsBlocked(scene, tokens, [from, to]) {
  const test = /** @type {const} */ ({ type: "sight", mode: "any" });
  const walls = CONFIG.Canvas.polygonBackends.sight;
  if (!isV14()) return walls.testCollision(from, to, test);
  const withLevels = /** @type {any} */ (scene);
  return tokens.some((token) => {
    const onLevel = { ...test, level: withLevels.levels.get(Reflect.get(token, "level")) };
    return walls.testCollision(from, to, onLevel) || withLevels.testSurfaceCollision(from, to, onLevel);
  });
}

/** @param {{id: string, name: string, img: string, hud: boolean}} status */
export function addStatus(status) {
  if (isV14()) Reflect.set(CONFIG.statusEffects, status.id, { ...status, showIcon: ALWAYS_SHOW_ICON });
  else CONFIG.statusEffects.push(status);
}

/**
 * @param {string} label
 * @param {string} icon
 * @param {(item: HTMLElement) => boolean} visible
 * @param {(item: HTMLElement) => unknown} act
 * @returns {foundry.applications.ux.ContextMenu.Entry<HTMLElement>}
 */
export function menuEntry(label, icon, visible, act) {
  if (!isV14()) return { name: label, icon: `<i class="${icon}"></i>`, condition: visible, callback: act };
  const onClick = (/** @type {Event} */ _event, /** @type {HTMLElement} */ item) => act(item);
  return /** @type {any} */ ({ label, icon, visible, onClick });
}
