/** Reading the journal backwards, and the whole log as a Markdown file, as this viewer saw it. */

import { download } from "../../kit/dom.mjs";
import { hourText, language } from "../../kit/i18n.mjs";
import { markdownLiteral } from "../../kit/text.mjs";
import { entryText } from "../../screens/cards/cards.mjs";
import { notify, notifyRefusal } from "../shell/toasts.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

const PAGE = 500;

/**
 * Pages of entries, newest first, each with where the next one starts (null after the last). `limit` is the first's.
 * @param {Connection} connection
 * @param {Omit<Wire.History, "type">} query
 */
async function* pagesBack(connection, { before = null, limit = PAGE, ...filters }) {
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

/** @param {Connection} connection */
export async function exportLog(connection) {
  const day = new Intl.DateTimeFormat(language(), { dateStyle: "full" });
  /** @type {{day: string, item: string}[]} */
  const written = [];
  notify(say("feed.exporting"));
  try {
    for await (const { entries } of pagesBack(connection, {})) {
      for (const entry of entries) {
        const lines = entryText(entry, connection.client).split("\n").map(markdownLiteral).filter(Boolean);
        const at = new Date(entry.at);
        if (lines.length)
          written.push({ day: day.format(at), item: `- **${hourText(entry.at)}** ${lines.join("  \n  ")}\n` });
      }
    }
  } catch (error) {
    return notifyRefusal(error);
  }
  const days = Map.groupBy(written.reverse(), ({ day }) => day);
  const sections = [...days].map(([date, items]) => `\n## ${date}\n\n${items.map(({ item }) => item).join("")}`);
  download(`${connection.client.table}.md`, [`# ${markdownLiteral(connection.client.table)}\n`, ...sections]);
}
