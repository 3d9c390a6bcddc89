/** The GM's armoury: the weapons that any sheet can pick, and the ways to fill it. */

import { h, patch } from "../../kit/dom.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { language, t } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";
import { weaponsTable } from "../sheet/dossier.mjs";
import { mountPaste, mountWeaponForm } from "./stocking.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @typedef {import("../../kit/forms/form.mjs").Mounted} Form */

/**
 * @param {Element} root
 * @param {Client} client
 */
export function mountArmoury(root, client) {
  const [list, inset] = [h("div", { class: "rc-stack" }), h("div", { class: "rc-inset" })];
  const element = root.appendChild(h("div", { class: "recamara rc-armoury" }, list, inset));
  const sender = new Sender(client, redraw);
  /** @type {Form | null} It takes the list's place. */
  let form = null;

  /** @param {(root: Element, client: Client, options: {onclose: () => void}) => Form} mount */
  function open(mount) {
    sender.clear();
    form = mount(inset, client, { onclose });
    redraw();
    /** @type {HTMLElement | null} */ (inset.querySelector("input, textarea"))?.focus();
  }

  function onclose() {
    form = null;
    redraw();
    list.querySelector("button")?.focus();
  }

  /** @param {Wire.StockedView} stocked */
  function nameView(stocked) {
    const onclick = () =>
      open((root, client, options) => mountWeaponForm(root, client, { ...options, id: stocked.id }));
    return [
      h("button", { class: "rc-quiet", "data-stocked": stocked.id, onclick }, stocked.weapon.name),
      stocked.made_up && tag(t("armoury.made_up"), "warn"),
      stocked.hidden && tag(t("state.hidden"), "secret"),
    ];
  }

  /** @param {string[]} madeUp The ids of the samples that are in stock. */
  function toolsView(madeUp) {
    /** @type {(name: string, onclick: () => unknown, kind?: string) => HTMLElement} */
    const button = (name, onclick, kind) =>
      h("button", { class: kind, key: name, "data-do": name, onclick }, t(`armoury.${name}`));
    const addSamples = () => sender.run(() => ({ type: "stock_samples", language: language() }));
    const removeSamples = () => sender.run(() => ({ type: "unstock_weapons", stocked: madeUp }));
    return h(
      "div",
      { class: "rc-row" },
      button("add_weapon", () => open(mountWeaponForm), "rc-primary"),
      button("paste", () => open(mountPaste)),
      madeUp.length > 0 ? button("remove_samples", removeSamples, "rc-quiet") : button("add_samples", addSamples),
    );
  }

  function redraw() {
    const { state, rulebook } = client;
    list.hidden = form !== null;
    if (!state || !rulebook || form) return;
    const stock = Object.values(state.armoury ?? {});
    stock.sort((one, other) => one.weapon.name.localeCompare(other.weapon.name, language()));
    const madeUp = stock.filter(({ made_up }) => made_up).map(({ id }) => id);
    const weapons = stock.map(({ weapon }) => weapon);
    patch(
      list,
      toolsView(madeUp),
      sender.notice(),
      madeUp.length > 0 && h("p", { class: "rc-notice rc-warn" }, t("armoury.made_up_note")),
      weaponsTable(weapons, rulebook, (index) => nameView(stock[index])) ??
        h("p", { class: "rc-empty" }, t("armoury.empty")),
    );
  }

  const stop = client.on("state", redraw);
  redraw();
  return {
    redraw,
    destroy() {
      stop();
      form?.destroy();
      element.remove();
    },
  };
}
