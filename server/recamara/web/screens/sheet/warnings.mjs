/** What the server says would not work on a sheet, asked as the sheet is typed. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { reasonText } from "../../kit/i18n.mjs";
import { warningText } from "../cards/sheet-changes.mjs";

/** Long enough that a formula is not called wrong while it is being typed. */
const PAUSE_MS = 700;

/** @typedef {import("../../kit/forms/form-state.mjs").Remark} Remark */

export class SheetWarnings {
  /** @type {Remark[]} */
  remarks = [];
  #asked = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #client;
  #redraw;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.#client = client;
    this.#redraw = redraw;
  }

  /**
   * Ask about the sheet once it has stopped changing.
   * @param {Wire.Sheet} sheet
   */
  follow(sheet) {
    const asked = JSON.stringify(sheet);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.stop();
    this.#timer = setTimeout(async () => {
      const remarks = await this.#remarksOn(sheet);
      if (asked !== this.#asked) return;
      this.remarks = remarks;
      this.#redraw();
    }, PAUSE_MS);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /**
   * The warnings of `sheet` that point to a slip, and that `before` did not have. They are shown at once.
   * @param {Wire.Sheet} sheet
   * @param {Wire.Sheet | null} before
   */
  async slips(sheet, before) {
    const [now, old] = await Promise.all([this.#ask(sheet), before ? this.#ask(before) : []]);
    this.remarks = now.map((warning) => this.#remark(warning, sheet));
    const known = new Set(old.map((warning) => JSON.stringify(warning)));
    // Carrying a weapon that one was never trained in is no slip.
    return now.filter((warning) => warning.reason !== "untrained" && !known.has(JSON.stringify(warning)));
  }

  /** @param {Wire.Sheet} sheet */
  async #ask(sheet) {
    return (await this.#client.ask({ type: "preview_sheet", sheet })).warnings;
  }

  /**
   * @param {Wire.Sheet} sheet
   * @returns {Promise<Remark[]>}
   */
  async #remarksOn(sheet) {
    try {
      return (await this.#ask(sheet)).map((warning) => this.#remark(warning, sheet));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [{ field: error.field ?? "", text: reasonText(error, this.#client), warning: true }];
    }
  }

  /** @type {(warning: Wire.SheetWarning, sheet: Wire.Sheet) => Remark} */
  #remark = (warning, { weapons = [] }) => {
    const index = weapons.findIndex(({ id }) => id === warning.key);
    const field =
      index < 0 ? warning.field : `weapons[${index}].${warning.reason === "no_damage" ? "damage" : "trait"}`;
    return { field, text: warningText(warning, this.#client.rulebook), warning: true };
  };
}
