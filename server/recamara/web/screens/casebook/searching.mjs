/** The parts of a search of the archive that are the same for the GM and for a player. */

import { h } from "../../kit/dom.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { refusalText, t } from "../../kit/i18n.mjs";
import { tool } from "./parts.mjs";

/** @import { ArchiveSearch } from "../../kit/client/archive.mjs" */

/** How many things are drawn before "More". */
export const PAGE = 30;

/** @type {(rulebook: Wire.RulebookResult, text: string, set: (text: string) => void) => HTMLElement} */
export function archiveBox(rulebook, text, set) {
  return h("input", {
    type: "search",
    key: "archive box",
    name: "in_archive",
    autocomplete: "off",
    placeholder: t("archive.search"),
    "aria-label": t("archive.search"),
    ...textLimit(rulebook, "archive.text"),
    ".value": text,
    oninput: (event) => set(event.currentTarget.value),
  });
}

/** @param {unknown} [error] Why it has not come, if it is not just on its way. */
export function fetchingView(error) {
  return error
    ? h("p", { class: "rc-notice", role: "alert" }, refusalText(error))
    : h("p", { class: "rc-muted", role: "status" }, t("archive.opening"));
}

/** @param {ArchiveSearch} search */
export function moreView(search) {
  const { found, after, error } = search;
  const label = t(error ? "archive.again" : "archive.more");
  return [
    Boolean(error || !found) && fetchingView(error),
    Boolean(error || after) &&
      h(
        "div",
        { class: "rc-row" },
        tool("more_archive", label, () => search.more(), { class: "" }),
      ),
  ];
}
