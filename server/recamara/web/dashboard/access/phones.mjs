/** The switch that lets phones on the GM's network reach the server. Only the GM's own computer has it. */

import { h } from "../../kit/dom.mjs";
import { asSetting } from "../../kit/forms/choosing.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { Asked } from "../shell/connection.mjs";
import { switchView } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";

export class PhoneSwitch {
  #connection;
  #host;
  #sender;

  /** @param {import("../shell/connection.mjs").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#host = new Asked(connection, { type: "host" });
    this.#sender = new Sender(connection.client, connection.redraw);
  }

  /** Null where the server offers no switch. */
  get phones() {
    return this.#host.result?.phones ?? null;
  }

  refresh() {
    return this.#host.refresh();
  }

  view() {
    if (!this.phones) return null;
    const { address, addresses } = this.phones;
    const [position, turn] = this.#sender.setting("on", address !== null, (on) => this.#set(on));
    const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ event) => turn(event.currentTarget.checked);
    // The server picks an address by itself only if one looks like a home network's.
    const mustChoose = addresses.length > 0 && !addresses.some(({ likely }) => likely);
    return h(
      "div",
      { class: "phones rc-stack" },
      switchView("phones", say("phones.switch"), { ".checked": position, onchange }),
      this.#sender.notice(),
      address === null
        ? [h("p", { class: "hint" }, say("phones.off")), mustChoose && this.#picker("", addresses)]
        : [
            this.#picker(address, addresses),
            h("p", { class: "rc-notice rc-warn" }, say("phones.plain_http")),
            h("p", { class: "hint" }, say("phones.firewall")),
          ],
    );
  }

  /**
   * @param {string} chosen Empty while the switch is off.
   * @param {Wire.NetworkAddress[]} addresses
   */
  #picker(chosen, addresses) {
    const options = addresses.map(({ address, adapter, likely }) =>
      h("option", { value: address }, `${address} (${adapter})`, !likely && `: ${say("phones.unlikely")}`),
    );
    const choosing = asSetting(...this.#sender.setting("address", chosen, (address) => this.#set(true, address)));
    return h(
      "label",
      { class: "rc-field" },
      h("span", null, say("phones.address")),
      h("select", { name: "address", ...choosing }, !chosen && h("option", { value: "" }, "—"), options),
      addresses.length > 1 && h("span", { class: "rc-hint" }, say("phones.address_hint")),
    );
  }

  /**
   * @param {boolean} on
   * @param {string} [address]
   */
  #set(on, address) {
    return this.#connection.ask({ type: "set_phones", on, address }).finally(this.#host.refresh);
  }
}
