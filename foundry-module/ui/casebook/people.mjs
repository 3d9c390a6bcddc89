/** A folder's people: who they really are, whether the players have met them, and putting them away. */

import { h } from "../dom.mjs";
import { selectView } from "../forms/form-state.mjs";
import { foldView } from "../forms/roll-fields.mjs";
import { t } from "../i18n.mjs";
import { portraitView } from "../pictures/views.mjs";
import { mountEditor } from "../sheet/editor.mjs";
import { conditionTags, tag } from "../widgets.mjs";
import { byName } from "./folders.mjs";
import { notesAbout, noteView } from "./notes.mjs";
import { commandTool, emptyView, gmNotesView, tool } from "./parts.mjs";

/**
 * @typedef {import("./casebook.mjs").Casebook} Casebook
 * @typedef {import("./folders.mjs").Folder} Folder
 * @typedef {import("../forms/form-state.mjs").Option} Option
 * @typedef {import("../dom.mjs").Child} Child
 */

/** @type {(book: Casebook, folder: Folder) => Child} */
export function peoplePage(book, { case: filed, people }) {
  const key = `new person ${filed?.id}`;
  const create = () => openEditor(book, key, undefined, (id) => filed && enlist(book, filed.id, id));
  const dead = people.filter(({ condition, put_away }) => condition === "dead" && !put_away).map(({ id }) => id);
  const burial = t("casebook.put_away_dead", { count: dead.length });
  return [
    people.length ? peopleView(book, people, filed) : emptyView(t("casebook.no_people")),
    book.forms.slot(key),
    h(
      "div",
      { class: "rc-row", key: "add" },
      tool("new_person", t("casebook.new_person"), create, { class: "", "data-opens": key }),
      filed && castPicker(book, filed),
      dead.length > 0 && commandTool(book, burial, { type: "put_away", characters: dead }, { class: "" }),
    ),
  ];
}

/** @type {(book: Casebook, people: Wire.CharacterView[], filed: Wire.CaseView | null) => HTMLElement} */
export function peopleView(book, people, filed) {
  return h(
    "div",
    { class: "rc-exhibits" },
    people.map((person) => book.forms.slot(`person ${person.id}`) ?? personView(book, person, filed)),
  );
}

/** @type {(book: Casebook, person: Wire.CharacterView, filed: Wire.CaseView | null) => HTMLElement} */
function personView(book, person, filed) {
  const { state } = book;
  const { id, name, portrait, hidden, gm_notes, put_away } = person;
  const edit = () => openEditor(book, `person ${id}`, id);
  return h(
    "article",
    { class: "rc-exhibit", key: id, "data-person": id, "data-found": !hidden },
    h(
      "div",
      { class: "rc-suspect" },
      portraitView(portrait),
      h(
        "div",
        { class: "rc-stack" },
        h("h3", null, name),
        h("div", { class: "rc-row" }, conditionTags(person, state), put_away && tag(t("casebook.is_put_away"))),
      ),
      tool("edit_person", t("common.edit"), edit, { "data-opens": `person ${id}` }),
    ),
    gm_notes && gmNotesView(gm_notes),
    notesAbout(state, { person: id }).map((note) => noteView(state, note)),
    !filed?.closed && h("div", { class: "rc-row" }, personTools(book, person, filed)),
  );
}

/** @type {(book: Casebook, person: Wire.CharacterView, filed: Wire.CaseView | null) => Child} */
function personTools(book, { id, alias, hidden, put_away }, filed) {
  const plain = { class: "rc-small" };
  if (put_away)
    return commandTool(book, t("casebook.bring_back"), { type: "put_away", characters: [id], back: true }, plain);
  /** @type {(key: string, label: string, changes: Wire.SheetChanges) => HTMLElement} */
  const change = (key, label, changes) =>
    commandTool(book, label, { type: "edit_character", character: id, changes }, { ...plain, key, "data-do": key });
  const others = filed?.people.filter((other) => other !== id);
  const rare = [
    commandTool(book, t("casebook.put_away"), { type: "put_away", characters: [id] }),
    filed && commandTool(book, t("casebook.take_out"), { type: "write_case", case: filed.id, people: others }),
  ];
  return [
    change("hide", t(hidden ? "casebook.meet" : "casebook.hide"), { hidden: !hidden }),
    alias && !hidden && change("unmask", t("panel.unmask"), { alias: null }),
    tool("play", t("casebook.play"), () => book.host.play(id)),
    foldView("more", t("casebook.more"), h("div", { class: "rc-row" }, rare)),
  ];
}

/** @type {(book: Casebook, filed: Wire.CaseView) => Child} */
function castPicker(book, { id, people }) {
  const free = Object.values(book.state.characters).filter((each) => !each.owners.length && !people.includes(each.id));
  /** @type {Option[]} */
  const options = byName(free).map((person) => [person.id, person.name]);
  const label = t("casebook.from_cast");
  const onchange = (/** @type {any} */ event) => enlist(book, id, event.currentTarget.value);
  const attributes = { name: "person", "aria-label": label, ".value": "", onchange };
  return options.length > 0 && selectView(attributes, [["", label], ...options]);
}

/** @type {(book: Casebook, caseId: string, person: string) => unknown} */
function enlist({ sender, state }, caseId, person) {
  return sender.run(() => ({
    type: "write_case",
    case: caseId,
    people: [...(state.cases?.[caseId]?.people ?? []), person],
  }));
}

/** @type {(book: Casebook, key: string, character?: string, saved?: (id: string) => unknown) => void} */
function openEditor({ client, forms, host }, key, character, saved) {
  forms.open(key, (root, close) => {
    const onclose = (/** @type {string | null} */ id) => {
      close();
      if (id) saved?.(id);
    };
    return mountEditor(root, client, { character, users: host.users, managed: host.managed?.(character), onclose });
  });
}
