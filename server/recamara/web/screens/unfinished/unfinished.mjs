/** The list of drafts whose form is not open, each of them one click from it. */

import { h, patch } from "../../kit/dom.mjs";
import { draftsOf, unstoredView } from "../../kit/forms/drafts.mjs";
import { labelled, t } from "../../kit/i18n.mjs";
import { mountPaste, mountWeaponForm } from "../armoury/stocking.mjs";
import { mountCardForm, mountStringForm } from "../board/writing.mjs";
import { mountCaseImport } from "../case-file/import.mjs";
import { mountWriting } from "../casebook/writing.mjs";
import { mountNarrate } from "../evenings/narrate.mjs";
import { mountHarm } from "../fight/harm.mjs";
import { mountAskRoll } from "../rolls/ask-roll.mjs";
import { mountEditor } from "../sheet/editor.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Drafts, Subject } from "../../kit/forms/drafts.mjs" */
/** @import { Snapshot } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {(root: HTMLElement, onclose: () => void) => {leave: () => unknown, destroy: () => void}} Mount
 *
 * @typedef {object} Host
 * @property {(title: string, mount: Mount) => unknown} open Gives a whole form a window.
 * @property {(subject: Subject) => unknown} goTo Shows the page that has a draft's boxes.
 * @property {() => Record<string, string>} users The names of those who could own a character, by id.
 * @property {(character: string) => string[]} [managed] Sheet fields that the host looks after.
 */

/**
 * @param {Element} root
 * @param {Client} client One that has had its welcome.
 * @param {Host} host
 * @returns {() => void} Takes the list away.
 */
export function mountUnfinished(root, client, host) {
  const drafts = draftsOf(client);
  /** The draft whose × has been pressed once. */
  let doomed = "";

  /** @param {string} key */
  function doom(key) {
    doomed = key;
    redraw();
  }

  /** @param {ReturnType<Drafts["waiting"]>[number]} waiting */
  function itemView({ subject, snapshot }) {
    const key = JSON.stringify(subject);
    const mount = isStranded(client, subject) ? textOf(snapshot) : formOf(client, subject, host);
    const [kind, name] = [t(`drafts.of.${subject.form}`), nameOf(client, subject, snapshot)];
    const title = name ? labelled(kind, name) : kind;
    const resume = () => (mount ? host.open(kind, mount) : host.goTo(subject));
    const discard = () => {
      doomed = "";
      drafts?.discard(subject);
    };
    /** @type {(name: string, label: string, onclick: () => unknown, more?: object) => HTMLElement} */
    const button = (name, label, onclick, more) =>
      h("button", { class: "rc-small", key: name, "data-do": name, onclick, ...more }, label);
    return h(
      "span",
      { class: "rc-draft", key },
      button("resume", title, resume, { title }),
      key === doomed && button("discard_draft", t("drafts.discard"), discard, { class: "rc-small rc-danger" }),
      button("doom", "×", () => doom(key === doomed ? "" : key), {
        class: "rc-small rc-quiet",
        "aria-label": t("form.remove", { name: title }),
        "aria-expanded": key === doomed,
      }),
    );
  }

  function redraw() {
    const items = drafts?.waiting((subject) => isStranded(client, subject)).map(itemView) ?? [];
    patch(
      root,
      items.length > 0 && h("div", { class: "recamara rc-drafts" }, h("strong", null, t("drafts.title")), items),
      drafts?.unstored && unstoredView(),
    );
  }

  const unwatch = drafts?.watch(redraw);
  const unfollow = client.on("state", redraw);
  addEventListener("storage", redraw);
  redraw();
  return () => {
    unwatch?.();
    unfollow();
    removeEventListener("storage", redraw);
    patch(root);
  };
}

/**
 * Whether the boxes were part of something that has gone, such as a deleted clue.
 * @type {(client: Client, subject: Subject) => boolean}
 */
function isStranded({ state }, subject) {
  if (!state) return false;
  if (subject.form === "answer") return !state.prompts[subject.id];
  if (subject.form === "search" || subject.form === "action") return !state.characters[subject.character];
  if (subject.form !== "note") return false;
  const { clue = "", person = "", note = "" } = subject.about;
  const about = state.clues[clue] ?? state.people?.[person] ?? state.characters[person] ?? state.notes?.[note];
  return !(about && state.characters[subject.character]);
}

/**
 * What was typed, to read and to copy.
 * @type {(snapshot: import("../../kit/forms/form-state.mjs").Snapshot) => Mount}
 */
function textOf({ values }) {
  const text = [values.title, values.text, values.how, values.action].filter(Boolean).join("\n");
  return (root, onclose) => {
    const box = h("textarea", { rows: 8, readonly: true, ".value": text });
    const field = h("label", { class: "rc-field" }, h("span", null, t("drafts.stranded")), box);
    const element = root.appendChild(
      h("div", { class: "recamara rc-form" }, h("div", { class: "rc-form-body" }, field)),
    );
    return { leave: onclose, destroy: () => element.remove() };
  };
}

/**
 * Nothing for boxes that are part of a page.
 * @type {(client: Client, subject: Subject, host: Host) => Mount | undefined}
 */
function formOf(client, subject, { users, managed }) {
  switch (subject.form) {
    case "sheet":
      return (root, onclose) =>
        mountEditor(root, client, { ...subject, users, managed: managed?.(subject.character), onclose });
    case "case":
    case "place":
    case "clue":
      return (root, onclose) => mountWriting(root, client, { subject, onclose });
    case "weapon":
      return (root, onclose) => mountWeaponForm(root, client, { id: subject.id, onclose });
    case "weapons":
      return (root, onclose) => mountPaste(root, client, { onclose });
    case "import":
      return (root, onclose) => mountCaseImport(root, client, { onclose });
    case "card":
      return (root, onclose) => mountCardForm(root, client, { ...subject, onclose });
    case "string":
      return (root, onclose) => mountStringForm(root, client, { ...subject, onclose });
    case "harm":
      return (root, onclose) => mountHarm(root, client, { ...subject, onclose });
    case "narrate":
      return (root, onclose) => mountNarrate(root, client, { ...subject, onclose });
    case "ask_roll":
      return (root, onclose) => mountAskRoll(root, client, { ...subject, onclose });
    default:
      return undefined;
  }
}

/**
 * The name that has been typed, or the one that it has at the table, or else the text itself.
 * @type {(client: Client, subject: Subject, snapshot: Snapshot) => string | undefined}
 */
function nameOf({ state, archive }, subject, { values }) {
  const id = "id" in subject ? subject.id : "";
  // It may have been put away since, and its form must not take it for something new.
  if (subject.form === "sheet") archive.need(subject.character);
  else if (subject.form === "note") archive.need(subject.about.clue, subject.about.person);
  else if (["case", "place", "clue"].includes(subject.form)) archive.need(id);
  const names = [
    values.title,
    values.name,
    subject.form === "sheet" && state?.characters[subject.character]?.name,
    subject.form === "case" && state?.cases?.[id]?.title,
    subject.form === "place" && state?.places?.[id]?.title,
    subject.form === "clue" && state?.clues[id]?.title,
    subject.form === "weapon" && state?.armoury?.[id]?.weapon.name,
    values.markdown,
    values.text,
  ];
  return names.filter((name) => typeof name === "string").find((name) => name.trim());
}
