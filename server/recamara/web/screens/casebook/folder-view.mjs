/** An open folder: a case with its pages, what is in no case, or the evenings. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { exportCase } from "../case-file/files.mjs";
import { eveningsSlot } from "../evenings/recaps.mjs";
import { cluesPage } from "./clues.mjs";
import { isFound } from "./folders.mjs";
import { commandTool, gmNotesView, tool } from "./parts.mjs";
import { peoplePage } from "./people.mjs";
import { talentsPage } from "./talents.mjs";
import { writeCase } from "./writing.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Casebook } from "./book.mjs" */
/** @import { Folder } from "./folders.mjs" */

const PAGES = { clues: cluesPage, people: peoplePage, talents: talentsPage };

/** @type {(book: Casebook, folder: Folder) => Child} */
export function folderView(book, folder) {
  const { draft } = book;
  const page = /** @type {keyof PAGES} */ (draft.text("page", "clues"));
  const tab = (/** @type {string} */ name) => {
    const onclick = () => draft.set("page", name);
    return h(
      "button",
      { key: name, "data-page": name, "aria-pressed": name === page, onclick },
      t(`casebook.page.${name}`),
    );
  };
  const find = h("input", {
    type: "search",
    name: "find",
    autocomplete: "off",
    placeholder: t("casebook.find"),
    "aria-label": t("casebook.find"),
    ".value": draft.text("find"),
    oninput: (event) => draft.set("find", event.currentTarget.value),
  });
  return [
    folder.case ? coverView(book, folder.case, folder.clues) : headView(t("casebook.loose"), t("casebook.loose_lead")),
    h("div", { class: "rc-pages" }, Object.keys(PAGES).map(tab), page === "clues" && find),
    PAGES[page](book, folder),
  ];
}

export function eveningsView() {
  return [headView(t("casebook.evenings"), t("casebook.evenings_lead")), eveningsSlot()];
}

/** @type {(title: string, lead: string, ...tools: Child[]) => HTMLElement} */
export function headView(title, lead, ...tools) {
  const words = h("div", null, h("h2", null, title), h("p", { class: "rc-muted" }, lead));
  return h("div", { class: "rc-cover" }, words, tools);
}

/** @type {(book: Casebook, filed: Wire.CaseView, clues: Wire.ClueView[]) => Child} */
function coverView(book, filed, clues) {
  const { id, title, closed, notes } = filed;
  const progress = t("casebook.progress", { found: clues.filter(isFound).length, count: clues.length });
  const save = async () => (await exportCase(book.client, id)) || book.sender.tell(t("case_file.too_large"));
  const closing = commandTool(book, t("casebook.close"), { type: "close_case", case: id }, { class: "rc-small" });
  return (
    book.forms.slot(`case ${id}`) ?? [
      headView(
        title,
        progress,
        closed && h("span", { class: "rc-stamp" }, t("casebook.closed")),
        h(
          "div",
          { class: "rc-row" },
          !closed && beginButton(book, filed),
          tool("edit_case", t("common.edit"), () => writeCase(book, filed), { "data-opens": `case ${id}` }),
          tool("export_case", t("case_file.export"), () => book.sender.attempt(save)),
          closed ? reopenButton(book, id) : closing,
        ),
      ),
      // Once the case is under way, the GM wants its clues in sight more than its plot.
      Boolean(notes?.length) &&
        foldView("plot", t("casebook.plot"), gmNotesView(notes, book.readerIn(id)), { open: !clues.some(isFound) }),
    ]
  );
}

/** @type {(book: Casebook, filed: Wire.CaseView) => Child} */
function beginButton(book, { places }) {
  const { scene, clues } = book.state;
  const first = book.state.places?.[places[0]];
  const begun =
    places.includes(scene ?? "") || Object.values(clues).some((clue) => clue.case === first?.case && isFound(clue));
  if (!first || begun) return null;
  return tool("begin", t("scene.begin", { place: first.title }), () => book.goTo(first.id), {
    class: "rc-small rc-primary",
  });
}

/** @type {(book: Casebook, id: string) => HTMLElement} */
export function reopenButton(book, id) {
  const reopen = () =>
    book.sender.run(
      () => ({ type: "reopen_case", case: id }),
      () => book.turnTo(`case ${id}`),
    );
  return tool("reopen_case", t("casebook.reopen"), reopen, { class: "rc-small" });
}
