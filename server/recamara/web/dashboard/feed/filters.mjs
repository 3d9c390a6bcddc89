/** Narrowing the feed by text, topic and character. */

import { h } from "../../kit/dom.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { term } from "../../kit/i18n.mjs";
import { say } from "../shell/words.mjs";

/** @typedef {import("./window.mjs").FeedWindow["filter"]} Filter */

/**
 * @param {import("../shell/connection.mjs").Connection} connection
 * @param {Filter} filter
 * @param {(change: Partial<Filter>) => void} narrow
 */
export function filterControls({ rulebook, characterOptions }, filter, narrow) {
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
