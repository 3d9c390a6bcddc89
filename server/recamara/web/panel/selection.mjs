/** Whom the panel shows, of those that the viewer may act for. */

export class Selection {
  /** @type {string | null} The character asked for, who may still be on the way from the server. */
  wanted = null;
  /** @type {{round?: number, current?: string | null} | null} */
  #turn = null;
  #client;
  #host;

  /**
   * @param {import("../kit/client/client.mjs").Client} client
   * @param {import("./context.mjs").Host} host
   */
  constructor(client, host) {
    this.#client = client;
    this.#host = host;
  }

  get cast() {
    const [{ state, role }, pinned] = [this.#client, this.#host.character];
    const own = Object.values(state?.characters ?? {}).filter(({ id, rights }) => rights && id === (pinned ?? id));
    // One who is put away keeps their clues and notes, so a player can still turn to them.
    const shelved = own.filter(({ id, put_away }) => put_away && (role !== "gm" || pinned || id === this.wanted));
    return [...own.filter(({ put_away }) => !put_away), ...shelved];
  }

  /** Whoever's turn it is, if the viewer plays them. */
  get acting() {
    return this.cast.find(({ id }) => id === this.#client.state?.encounter?.current);
  }

  /** @returns {Wire.CharacterView | null} */
  get shown() {
    const { cast } = this;
    return cast.find(({ id }) => id === this.wanted) ?? this.acting ?? cast[0] ?? null;
  }

  /** The turn that has ended since this was last asked, if any. Outside a fight, a turn is nobody's. */
  endedTurn() {
    const { round, current } = this.#client.state?.encounter ?? {};
    const before = this.#turn;
    this.#turn = { round, current };
    return before && (before.round !== round || before.current !== current) ? before : null;
  }
}
