/** Who in the party has each talent, and so which clues are found with no roll. */

import { h } from "../../kit/dom.mjs";
import { language, t, talentName, traitName } from "../../kit/i18n.mjs";
import { clueName, isFound } from "./folders.mjs";
import { emptyView } from "./parts.mjs";

/** @import { Casebook } from "./book.mjs" */
/** @import { Folder } from "./folders.mjs" */

/** The server's grid, asked for again whenever a talent of the party's or of a clue's changes. */
export class Talents {
  /** @type {Wire.TalentRow[] | null} */
  rows = null;
  /** @type {Map<string, Map<string, string>>} */
  #finders = new Map();
  #asked = "";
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

  /** @type {(party: Wire.CharacterView[], clues: Wire.ClueView[]) => Promise<void>} */
  async follow(party, clues) {
    const question = JSON.stringify([...party, ...clues].map(({ id, talents }) => [id, talents]));
    if (question === this.#asked) return;
    this.#asked = question;
    const grid = await this.#client
      .ask({ type: "talent_grid", characters: party.map(({ id }) => id) })
      .catch(() => null);
    if (question !== this.#asked) return;
    // With no answer, the next redraw asks again.
    if (!grid) this.#asked = "";
    else this.#take(grid.talents);
  }

  /**
   * Those who find a clue with no roll, each with a talent that does it.
   * @param {string} clue
   * @returns {Map<string, string>}
   */
  findersOf(clue) {
    return this.#finders.get(clue) ?? new Map();
  }

  /** @param {Wire.TalentRow[]} rows */
  #take(rows) {
    this.rows = rows;
    this.#finders = new Map();
    for (const { talent, characters, clues } of rows) {
      const finders = characters.map((id) => /** @type {const} */ ([id, talent]));
      for (const clue of clues) this.#finders.set(clue, new Map([...this.findersOf(clue), ...finders]));
    }
    this.#redraw();
  }
}

/** @type {(book: Casebook, folder: Folder) => import("../../kit/dom.mjs").Child} */
export function talentsPage(book, { clues }) {
  const { party, talents, rulebook } = book;
  if (!party.length) return emptyView(t("casebook.no_party"));
  if (!talents.rows) return null;
  const rows = talents.rows
    .map((row) => ({
      name: talentName(row.talent, rulebook),
      characters: row.characters,
      finds: clues.filter(({ id }) => row.clues.includes(id)),
    }))
    .filter(({ characters, finds }) => characters.length > 0 || finds.length > 0)
    .sort((a, b) => Number(!a.finds.length) - Number(!b.finds.length) || a.name.localeCompare(b.name, language()));
  const columns = [t("field.talent"), ...party.map(({ name }) => name), t("casebook.finds")];
  const head = columns.map((title) => h("th", { scope: "col" }, title));
  const body = rows.map(({ name, characters, finds }) =>
    h(
      "tr",
      { key: name, "data-missing": characters.length === 0 },
      h("th", { scope: "row" }, name),
      party.map(({ id }) => h("td", null, characters.includes(id) && mark())),
      h("td", null, finds.map(clueName).join(" · ")),
    ),
  );
  return [
    clues.length > 0 && outOfReachView(book, clues),
    rows.length > 0 &&
      h(
        "div",
        { class: "rc-talent-grid", role: "group", "aria-label": t("casebook.page.talents"), tabindex: 0 },
        h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
      ),
  ];
}

const mark = () => h("span", { role: "img", "aria-label": t("common.yes") }, "✕");

/** @type {(book: Casebook, clues: Wire.ClueView[]) => HTMLElement} */
function outOfReachView({ talents, rulebook }, clues) {
  const missed = clues.filter((clue) => !isFound(clue) && talents.findersOf(clue.id).size === 0);
  if (!missed.length) return h("p", { class: "rc-notice rc-good" }, t("casebook.all_in_reach"));
  const line = (/** @type {Wire.ClueView} */ clue) => {
    const roll = clue.skill && t("casebook.roll", { trait: traitName(clue.skill, rulebook) });
    return h("li", null, [clueName(clue), clue.place, roll].filter(Boolean).join(" · "));
  };
  return h(
    "div",
    { class: "rc-notice rc-warn", "data-out-of-reach": true },
    h("strong", null, t("casebook.out_of_reach", { count: missed.length })),
    h("ul", { class: "rc-list" }, missed.map(line)),
  );
}
