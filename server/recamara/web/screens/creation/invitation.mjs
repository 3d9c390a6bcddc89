/** The ways to begin a character, offered to a player who has none. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";

/** @param {Pick<import("../../kit/client/client.mjs").Client, "role" | "state">} client */
export function mayCreate({ role, state }) {
  const cast = Object.values(state?.characters ?? {});
  return (
    role === "player" && !cast.some(({ rights, condition, put_away }) => rights && condition !== "dead" && !put_away)
  );
}

/**
 * @param {Wire.RulebookResult} rulebook
 * @param {(method: Wire.CreationView["method"]) => unknown} begin
 */
export function waysView(rulebook, begin) {
  /** @type {Wire.CreationView["method"][]} */
  const methods = rulebook.professions.length ? ["steps", "random", "typed"] : ["typed"];
  const way = (/** @type {Wire.CreationView["method"]} */ method) =>
    h(
      "button",
      { class: "rc-way", key: method, "data-method": method, onclick: () => begin(method) },
      h("strong", null, t(`creation.way.${method}`)),
      " ",
      h("span", null, t(`creation.way_about.${method}`)),
    );
  return h("div", { class: "rc-ways" }, methods.map(way));
}
