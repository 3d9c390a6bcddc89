/** The recaps, as a page of the casebook or of a case file. They are asked for only once someone turns to them. */

import { h } from "../../kit/dom.mjs";
import { mountRecaps } from "./recaps.mjs";

/** Where they go. */
export const eveningsSlot = () => h("div", { class: "rc-evenings", own: true });

/**
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {Parameters<typeof mountRecaps>[2]} [host]
 */
export function keepEvenings(client, host) {
  const holder = h("div");
  /** @type {ReturnType<typeof mountRecaps> | undefined} */
  let recaps;
  return {
    /** @param {Element} page They go in its slot, if it has one. */
    showIn(page) {
      const slot = page.querySelector(".rc-evenings");
      if (!slot || slot === holder.parentNode) return;
      recaps ??= mountRecaps(holder, client, host);
      slot.append(holder);
    },
    destroy: () => recaps?.destroy(),
  };
}
