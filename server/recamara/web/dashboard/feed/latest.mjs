/** A phone shows one pane at a time, so the newest card comes up under the panel. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { entryCard } from "../../screens/cards/cards.mjs";
import { iconButton } from "../shell/icons.mjs";
import { notify, notifyRefusal } from "../shell/toasts.mjs";
import { say } from "../shell/words.mjs";

/**
 * @param {HTMLElement} root
 * @param {import("../shell/connection.mjs").Connection} connection
 */
export function mountLatest(root, connection) {
  const { client } = connection;

  /** @param {Wire.Entry} entry */
  function show(entry) {
    const card = entryCard(entry, client);
    if (!card) return;
    root.replaceChildren(
      h("div", { role: "group", "aria-label": say("feed.latest"), tabindex: 0 }, card),
      iconButton("close", t("common.close"), () => root.replaceChildren()),
    );
  }

  client.on("entry", (entry) => {
    root.replaceChildren();
    // A handout opens by itself, and whoever writes a note has it in front of them.
    const inSight = entry.events.some(({ type }) => type === "clue_shown" || type === "note_written");
    if (!inSight && root.checkVisibility()) show(entry);
  });

  // Without the card of a shot whose answer was lost, its player would fire again.
  client.onDone(async ({ seq, late }) => {
    if (!late) return;
    notify(say("feed.done_after_all"));
    const page = await connection.ask({ type: "history", before: seq + 1, limit: 1 }).catch(notifyRefusal);
    if (page?.entries[0]?.seq === seq) show(page.entries[0]);
  });
}
