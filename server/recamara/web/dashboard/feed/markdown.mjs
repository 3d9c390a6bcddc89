/** The whole log as a Markdown file, as this viewer saw it. */

import { download } from "../../kit/download.mjs";
import { hourText, language } from "../../kit/i18n.mjs";
import { markdownLiteral } from "../../kit/text.mjs";
import { entryText } from "../../screens/cards/cards.mjs";
import { notify, notifyRefusal } from "../shell/toasts.mjs";
import { say } from "../shell/words.mjs";
import { pagesBack } from "./history.mjs";

/** @param {import("../shell/connection.mjs").Connection} connection */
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
