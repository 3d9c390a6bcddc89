/** The live feed, newest first. */

import { h, patch } from "../../kit/dom.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { refusalText, t, term } from "../../kit/i18n.mjs";
import { entryCard, isTurnMarker } from "../../screens/cards/cards.mjs";
import { mountContests } from "../../screens/contest/track.mjs";
import { directingButtons } from "../../screens/directing/directing.mjs";
import { hasDice } from "../../screens/undo/undo.mjs";
import { oncePerFrame } from "../shell/connection.mjs";
import { showView } from "../shell/dialogs.mjs";
import { notify, notifyRefusal } from "../shell/toasts.mjs";
import { icon, iconButton } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";
import { openUndo } from "../views/screens.mjs";
import { exportLog } from "./history.mjs";
import { FeedWindow } from "./window.mjs";

/**
 * @param {HTMLElement} root
 * @param {import("../shell/connection.mjs").Connection} connection
 * @returns {() => void} Redraws what depends on the table's state. The entries redraw themselves.
 */
export function mountFeed(root, connection) {
  const redraw = oncePerFrame(drawEntries);
  const feed = new FeedWindow(connection, redraw);
  const filters = h("div", { class: "filters" });
  const [above, list, below] = [h("div", { class: "newer" }), h("ol"), h("div", { class: "older" })];
  const scroller = h(
    "div",
    { class: "entries", role: "group", "aria-label": say("feed.list"), tabindex: 0, onscroll },
    list,
    below,
  );
  /** @type {Map<string, HTMLElement | null>} The list's items, which are made only once. */
  let items = new Map();
  /** @type {number | null} The newest entry when the reader scrolled away from the top. */
  let leftAt = null;
  let castDrawn = "";

  root.append(
    h(
      "div",
      { class: "pane-head" },
      h("h2", null, say("panes.feed")),
      connection.isGm &&
        h("button", { "data-open": "undo", onclick: () => openUndo(connection) }, icon("undo"), say("undo.open")),
      connection.isGm &&
        iconButton("chart", say("views.charts"), () => location.assign("#view=charts"), { "data-open": "charts" }),
      iconButton("download", say("feed.export"), () => exportLog(connection), { "data-do": "export_log" }),
    ),
  );
  // A player has the track beside their character, which is where a phone stays.
  if (connection.client.role !== "player") mountContests(root, connection.client);
  root.append(filters, above, scroller);
  if (connection.isGm) {
    const buttons = directingButtons(connection.client, (title, mount) => showView(title, mount));
    root.append(h("div", { class: "pane-foot directing" }, buttons));
  }

  function onscroll() {
    leftAt = scroller.scrollTop < 1 ? null : (leftAt ?? feed.entries[0]?.seq ?? null);
    redraw();
  }

  /** @param {Parameters<FeedWindow["restart"]>[0]} [filter] */
  function restart(filter) {
    feed.restart(filter);
    scroller.scrollTo(0, 0);
  }

  /** @param {Wire.Entry} entry */
  const isRepeatable = (entry) => connection.isGm && entry.undone && hasDice(entry) && !feed.repeated.has(entry.seq);

  /**
   * Whatever tells two drawings of an entry apart. A topic keeps only some of its events.
   * @param {Wire.Entry} entry
   */
  const keyOf = (entry) =>
    [entry.seq, entry.at, !!entry.undone, !!isRepeatable(entry), ...entry.events.map(({ type }) => type)].join();

  /**
   * @param {Wire.Entry} entry
   * @param {string} key
   */
  function item(entry, key) {
    const card = entryCard(entry, { rulebook: connection.rulebook, time: true });
    const again = { class: "rc-small", "data-open": "repeat", onclick: () => openUndo(connection, entry.seq) };
    return card && h("li", { key }, card, isRepeatable(entry) && h("button", again, say("undo.repeat")));
  }

  function wayUp() {
    const count = feed.entries.filter(({ seq }) => leftAt !== null && seq > leftAt).length;
    if (feed.live && !count) return null;
    return h(
      "button",
      { class: "rc-primary rc-small", "data-do": "newest", onclick: () => restart() },
      icon("up"),
      feed.live ? say("feed.unseen", { count }) : say("feed.newest"),
    );
  }

  function ending() {
    const { loading, error, hasOlder, entries, filtered } = feed;
    const more = { "data-do": "older", "aria-disabled": loading, onclick: () => loading || feed.loadOlder() };
    if (loading || error || hasOlder) {
      return [
        !!error && h("p", { role: "alert" }, refusalText(error)),
        h("button", more, say(loading ? "feed.loading" : "feed.older")),
      ];
    }
    return h("p", { class: "nothing" }, say(entries.length ? "feed.start" : filtered ? "feed.no_match" : "feed.empty"));
  }

  function drawEntries() {
    const keyed = feed.entries.map((entry) => ({ entry, key: keyOf(entry) }));
    items = new Map(keyed.map(({ entry, key }) => [key, items.get(key) ?? item(entry, key)]));
    patch(above, wayUp());
    patch(list, [...items.values()]);
    patch(below, ending());
  }

  feed.restart();
  return () => {
    if (feed.filter.character && !connection.state.characters[feed.filter.character]) restart({ character: "" });
    const cast = JSON.stringify(connection.characterOptions);
    if (cast !== castDrawn) patch(filters, filterControls(connection, feed.filter, restart));
    castDrawn = cast;
  };
}

/** @typedef {FeedWindow["filter"]} Filter */

/**
 * Narrowing the feed by text, topic and character.
 * @param {import("../shell/connection.mjs").Connection} connection
 * @param {Filter} filter
 * @param {(change: Partial<Filter>) => void} narrow
 */
function filterControls({ rulebook, characterOptions }, filter, narrow) {
  /**
   * @param {"topic" | "character"} name
   * @param {string[][]} options Each one's value and label.
   */
  const picker = (name, options) =>
    h(
      "select",
      { name, "aria-label": say(`feed.${name}`), onchange: (event) => narrow({ [name]: event.currentTarget.value }) },
      [["", say(`feed.any_${name}`)], ...options].map(([value, label]) =>
        h("option", { value, selected: value === filter[name] }, label),
      ),
    );
  return [
    h("input", {
      type: "search",
      name: "text",
      autocomplete: "off",
      ...textLimit(rulebook, "history.text"),
      placeholder: say("feed.search"),
      title: say("feed.search_hint"),
      "aria-label": say("feed.search"),
      oninput: (event) => narrow({ text: event.currentTarget.value.trim() }),
    }),
    picker("topic", [
      ["all", say("feed.all_topics")],
      ...[...new Set(Object.values(rulebook.topics))].map((topic) => [topic, term("topic", topic)]),
    ]),
    picker("character", characterOptions),
  ];
}

/**
 * A phone shows one pane at a time, so the newest card comes up under the panel.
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
    // A handout opens by itself, whoever writes a note has it in front of them, and the panel says whose turn it is.
    const inSight = entry.events.some(({ type }) => type === "clue_shown" || type === "note_written");
    if (!inSight && !isTurnMarker(entry) && root.checkVisibility()) show(entry);
  });

  // Without the card of a shot whose answer was lost, its player would fire again.
  client.onDone(async ({ seq, late }) => {
    if (!late) return;
    notify(say("feed.done_after_all"));
    const page = await connection.ask({ type: "history", before: seq + 1, limit: 1 }).catch(notifyRefusal);
    if (page?.entries[0]?.seq === seq) show(page.entries[0]);
  });
}
