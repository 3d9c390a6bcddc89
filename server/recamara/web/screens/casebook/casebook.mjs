/** The GM's casebook: a drawer of folders, one of them open. */

import { h, patch } from "../../kit/dom.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { drawing } from "../../kit/forms/form-values.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { t } from "../../kit/i18n.mjs";
import { holdsACase, importSample, takingFiles } from "../case-file/files.mjs";
import { mountCaseImport } from "../case-file/import.mjs";
import { keepEvenings } from "../evenings/recaps.mjs";
import { archiveView, eveningsView, folderView } from "./folder-view.mjs";
import { caseFolder, looseFolder, partyOf } from "./folders.mjs";
import { OpenForms, tool } from "./parts.mjs";
import { Talents } from "./talents.mjs";
import { writeCase } from "./writing.mjs";

/**
 * What only the page around the casebook knows.
 * @typedef {object} Host
 * @property {(character: string) => unknown} play Puts a character in the GM's panel.
 * @property {() => Record<string, string>} users The names of those who could own a character, by id.
 * @property {(character?: string) => string[]} [managed] Sheet fields that the host looks after, and the editor leaves out.
 * @property {(text: string) => Promise<unknown>} [post] Puts a recap in a chat that everyone reads.
 *
 * What each page draws from. `state` is always the latest, since a form outlasts the redraw that opened it.
 * @typedef {object} Casebook
 * @property {import("../../kit/client/client.mjs").Client} client
 * @property {Wire.StateView} state
 * @property {Wire.RulebookResult} rulebook
 * @property {Wire.CharacterView[]} party
 * @property {Host} host
 * @property {FormState<Record<"folder" | "page" | "find" | "choosing", string> & Record<"receivers" | "others", string[]>>} draft
 * @property {Sender} sender
 * @property {OpenForms} forms
 * @property {Talents} talents
 * @property {(folder: string) => void} turnTo Takes one of `ALWAYS_THERE`, or "case " and an id.
 */

const ALWAYS_THERE = ["loose", "archive", "evenings"];

/**
 * The host calls `refresh` when the table changes, if the casebook is in sight.
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client One that has had its welcome.
 * @param {Host} host
 */
export function mountCasebook(root, client, host) {
  const element = root.appendChild(h("div", { class: "recamara rc-casebook", ...takingFiles(importCase, holdsACase) }));
  /** @type {Casebook["draft"]} */
  const draft = new FormState(redraw);
  const sender = new Sender(client, redraw);
  const forms = new OpenForms(element, redraw);
  /** @type {Casebook} */
  const book = {
    ...{ client, host, draft, sender, forms, turnTo },
    talents: new Talents(client, redraw),
    party: [],
    get state() {
      return /** @type {Wire.StateView} */ (client.state);
    },
    get rulebook() {
      return /** @type {Wire.RulebookResult} */ (client.rulebook);
    },
  };
  const evenings = keepEvenings(client, host);
  const cases = () => Object.values(book.state.cases ?? {});
  let known = new Set(cases().map(({ id }) => id));
  /** How many asides the latest entry moved to the GM's notes. */
  let asides = 0;
  const stopListening = client.on("entry", ({ events = [] }) => {
    asides = events.reduce((count, event) => count + (("asides" in event && event.asides) || 0), 0);
    if (asides) redraw();
  });

  /** @param {string} folder */
  function turnTo(folder) {
    draft.forget("find");
    draft.set("page", "clues");
    draft.set("folder", folder);
  }

  /** @param {File[]} files */
  function importCase(files) {
    forms.close("import");
    forms.open("import", (root, onclose) => mountCaseImport(root, client, { files, onclose }));
  }

  /** The one that was picked, unless it has gone since; or else the latest open case. */
  function openFolder() {
    const picked = draft.text("folder");
    if ([...ALWAYS_THERE, ...cases().map(({ id }) => `case ${id}`)].includes(picked)) return picked;
    const latest = cases().findLast(({ closed }) => !closed);
    return latest ? `case ${latest.id}` : "loose";
  }

  /** @param {string} open */
  function drawerView(open) {
    /** @type {(folder: string, label: string) => HTMLElement} */
    const tab = (folder, label) => {
      const attributes = { key: folder, "data-folder": folder, "aria-pressed": folder === open };
      return h("button", { ...attributes, onclick: () => turnTo(folder) }, h("span", null, label));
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
    const filed = cases().find(({ id }) => open === `case ${id}`);
    return folderView(book, filed ? caseFolder(book.state, filed) : looseFolder(book.state, false));
  }

  function redraw() {
    // A case that has just arrived is the one that the GM wants to see, wherever it was dropped.
    const arrived = cases().find(({ id }) => !known.has(id));
    known = new Set(cases().map(({ id }) => id));
    if (arrived) return turnTo(`case ${arrived.id}`);
    const open = openFolder();
    draft.startFrom({ folder: open });
    book.party = partyOf(book.state);
    void book.talents.follow(book.party, Object.values(book.state.clues));
    patch(
      element,
      h(
        "div",
        { class: "rc-row rc-casebook-tools" },
        tool("new_case", t("casebook.new_case"), () => writeCase(book), { class: "", "data-opens": "new case" }),
        tool("import_case", t("case_file.title"), () => importCase([]), { class: "", "data-opens": "import" }),
        book.rulebook.sample_case &&
          cases().length === 0 &&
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
      h(
        "div",
        { class: "rc-notices" },
        asides > 0 &&
          h("p", { class: "rc-notice", role: "status", "data-asides": asides }, t("card.asides", { count: asides })),
        sender.notice(),
      ),
    );
    forms.fill();
    evenings.showIn(element);
  }

  redraw();
  return {
    refresh: redraw,
    destroy() {
      stopListening();
      forms.destroy();
      evenings.destroy();
      element.remove();
    },
  };
}
