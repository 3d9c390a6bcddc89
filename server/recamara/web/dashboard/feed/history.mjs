/** Reading the journal backwards. */

/** @typedef {import("../shell/connection.mjs").Connection} Connection */

const PAGE = 500;

/**
 * Pages of entries, newest first, each with where the next one starts (null after the last). `limit` is the first's.
 * @param {Connection} connection
 * @param {Omit<Wire.History, "type">} query
 */
export async function* pagesBack(connection, { before = null, limit = PAGE, ...filters }) {
  do {
    /** @type {Wire.HistoryResult} */
    const page = await connection.ask({ type: "history", before, limit, ...filters });
    [before, limit] = [page.before, PAGE];
    yield { entries: page.entries.toReversed(), before };
  } while (before !== null);
}

/**
 * The latest `limit` entries that fit a query, newest first, in however many pages they come.
 * @param {Connection} connection
 * @param {Omit<Wire.History, "type"> & {limit: number}} query
 * @param {(entry: Wire.Entry) => boolean} wanted
 */
export async function readBack(connection, query, wanted) {
  const entries = [];
  for await (const page of pagesBack(connection, query)) {
    entries.push(...page.entries.filter(wanted));
    if (entries.length >= query.limit) {
      return { entries: entries.slice(0, query.limit), hasOlder: page.before !== null || entries.length > query.limit };
    }
  }
  return { entries, hasOlder: false };
}
