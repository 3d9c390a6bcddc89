/** The answer to a query, kept for a view to draw. */

/** @template {Wire.AnyQuery} Query */
export class Asked {
  /** @type {Wire.ResultOf[Query["type"]] | null} The last answer. It stays if asking again fails. */
  result = null;
  /** @type {unknown} */
  error = null;
  #connection;
  #query;

  /**
   * @param {import("./connection.mjs").Connection} connection
   * @param {Query} query
   */
  constructor(connection, query) {
    this.#connection = connection;
    this.#query = query;
  }

  refresh = async () => {
    try {
      this.result = await this.#connection.ask(this.#query);
      this.error = null;
    } catch (error) {
      this.error = error;
    }
    this.#connection.redraw();
  };
}
