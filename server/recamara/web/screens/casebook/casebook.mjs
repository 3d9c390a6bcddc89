/** The GM's casebook: a drawer of folders, one of them open. */

import { ArchiveSearch } from "../../kit/client/archive.mjs";
import { h, patch } from "../../kit/dom.mjs";
import { takingFiles } from "../../kit/drops.mjs";
import { drawing } from "../../kit/forms/form-values.mjs";
import { t } from "../../kit/i18n.mjs";
import { holdsACase, importSample } from "../case-file/files.mjs";
import { mountCaseImport } from "../case-file/import.mjs";
import { keepEvenings } from "../evenings/recaps.mjs";
import { archiveView } from "./archive.mjs";
import { Casebook } from "./book.mjs";
import { eveningsView, folderView } from "./folder-view.mjs";
import { caseFolder, looseFolder } from "./folders.mjs";
import { openedView } from "./opened.mjs";
import { tool } from "./parts.mjs";
import { fetchingView } from "./searching.mjs";
import { writeCase } from "./writing.mjs";

/** @import { Host } from "./book.mjs" */

const ALWAYS_THERE = ["loose", "archive", "evenings"];

/**
 * The host calls `refresh` when the table changes, if the casebook is in sight.
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client One that has had its welcome.
 * @param {Host} host
 */
export function mountCasebook(root, client, host) {
  const element = root.appendChild(h("div", { class: "recamara rc-casebook", ...takingFiles(importCase, holdsACase) }));
  element.addEventListener("click", placeNotices, { capture: true });
  const book = new Casebook(element, client, host, redraw);
  const { draft, sender, forms } = book;
  const evenings = keepEvenings(client, host);
  const cases = () => Object.values(book.state.cases ?? {});
  let known = new Set(cases().map(({ id }) => id));

  // An import shows nothing of itself otherwise, if its case is closed.
  const stopListening = client.on("entry", ({ events, replay }) => {
    const imported = replay ? undefined : events.find((event) => event.type === "case_imported");
    if (imported && !client.told?.cases?.[imported.case]) book.turnTo(`case ${imported.case}`);
  });

  const titles = new ArchiveSearch(client.archive);

  function hasHadNoCase() {
    return cases().length === 0 && titles.follow({ ids: [] }).found && Object.keys(titles.closed).length === 0;
  }

  /** @param {Event} event What a button has to say goes under it. */
  function placeNotices({ target }) {
    const pressed = target instanceof Element && target.closest("button, select");
    if (!pressed || pressed.closest(".rc-notices")) return;
    const below = pressed.getBoundingClientRect().bottom - element.getBoundingClientRect().top;
    element.style.setProperty("--rc-pressed", `${below + 4}px`);
  }

  /** @param {File[]} files */
  function importCase(files) {
    forms.close("import");
    forms.open("import", (root, onclose) => mountCaseImport(root, client, { files, onclose }));
  }

  /** @param {string} folder How its fetching goes, if it is a case that the state does not have whole. */
  function fetchingOf(folder) {
    const id = folder.slice("case ".length);
    const filed = book.state.cases?.[id];
    return folder.startsWith("case ") && (!filed || filed.closed) ? client.archive.fetch({ case: id }) : { done: true };
  }

  /** The one that was picked, unless it has gone since; or else the latest open case. */
  function openFolder() {
    const picked = draft.text("folder");
    if ([...ALWAYS_THERE, ...cases().map(({ id }) => `case ${id}`)].includes(picked)) return picked;
    if (!fetchingOf(picked).done) return picked;
    const latest = cases().findLast(({ closed }) => !closed);
    return latest ? `case ${latest.id}` : "loose";
  }

  /** @param {string} open */
  function drawerView(open) {
    /** @type {(folder: string, label: string) => HTMLElement} */
    const tab = (folder, label) => {
      const attributes = { key: folder, "data-folder": folder, "aria-pressed": folder === open };
      return h("button", { ...attributes, onclick: () => book.turnTo(folder) }, h("span", null, label));
    };
    const atHand = cases().filter(({ id, closed }) => !closed || open === `case ${id}`);
    return h(
      "div",
      { class: "rc-drawer", role: "group", "aria-label": t("casebook.folders") },
      atHand.map(({ id, title }) => tab(`case ${id}`, title)),
      ALWAYS_THERE.map((folder) => tab(folder, t(`casebook.${folder}`))),
    );
  }

  /** @param {string} open */
  function contentsView(open) {
    if (open === "archive") return archiveView(book);
    if (open === "evenings") return eveningsView();
    const { done, error } = /** @type {{done: boolean, error?: unknown}} */ (fetchingOf(open));
    if (!done) return fetchingView(error);
    const filed = cases().find(({ id }) => open === `case ${id}`);
    return folderView(book, filed ? caseFolder(book.state, filed) : looseFolder(book.state));
  }

  function redraw() {
    // A case that has just arrived is the one that the GM wants to see, wherever it was dropped.
    const arrived = cases().find(({ id, closed }) => !closed && !known.has(id));
    known = new Set(cases().map(({ id }) => id));
    if (arrived) return book.turnTo(`case ${arrived.id}`);
    const open = openFolder();
    draft.startFrom({ folder: open });
    book.follow();
    patch(
      element,
      h(
        "div",
        { class: "rc-row rc-casebook-tools" },
        tool("new_case", t("casebook.new_case"), () => writeCase(book), { class: "", "data-opens": "new case" }),
        tool("import_case", t("case_file.title"), () => importCase([]), { class: "", "data-opens": "import" }),
        book.rulebook.sample_case &&
          hasHadNoCase() &&
          tool("sample_case", t("case_file.sample"), () => sender.busy || sender.attempt(() => importSample(client)), {
            class: "",
          }),
      ),
      ["new case", "import"].map((key) => forms.slot(key)),
      drawerView(open),
      h(
        "div",
        { class: "rc-folder", key: open },
        drawing(() => contentsView(open)),
      ),
      drawing(() => openedView(book)),
      h("div", { class: "rc-over" }, book.noticesView()),
    );
    forms.fill();
    evenings.showIn(element);
  }

  redraw();
  return {
    refresh: redraw,
    destroy() {
      stopListening();
      book.destroy();
      evenings.destroy();
      element.remove();
    },
  };
}
