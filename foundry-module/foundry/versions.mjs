/** All that differs between Foundry v13 and v14. The declarations are v13's, so what only v14 has is cast. */

const isV14 = () => game.release.generation >= 14;

/**
 * Who sees a check, by Foundry's roll mode. A mode that we do not know is private, never public.
 * @returns {"public" | "gm" | "blind"}
 */
export function visibility() {
  const mode = String(game.settings.get("core", /** @type {"rollMode"} */ (isV14() ? "messageMode" : "rollMode")));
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

/** @param {{id: string, name: string, img: string, hud: boolean}} status */
export function addStatus(status) {
  if (isV14()) Reflect.set(CONFIG.statusEffects, status.id, status);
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
