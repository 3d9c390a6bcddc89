/** Printing one sheet, in place of whatever page it is shown on. */

import { h } from "../../kit/dom.mjs";
import { term } from "../../kit/i18n.mjs";
import { wholeSheet } from "./whole.mjs";

/**
 * @param {Wire.CharacterView} character
 * @param {{state: Wire.StateView, rulebook: Wire.RulebookResult}} table
 */
export async function printSheet(character, { state, rulebook }) {
  document.querySelector(".rc-print")?.remove();
  const page = h(
    "div",
    { class: "recamara rc-print", "data-theme": "light" },
    h("div", { class: "rc-rule" }, h("span", { class: "rc-heading" }, term("game", state.game, rulebook))),
    wholeSheet(character, rulebook),
  );
  document.body.append(page);
  addEventListener("afterprint", () => page.remove(), { once: true });
  // The panel has fetched the portrait already, so it is in place by the next frame.
  await new Promise(requestAnimationFrame);
  await page.querySelector("rc-picture")?.shadowRoot?.querySelector("img")?.decode();
  print();
}
