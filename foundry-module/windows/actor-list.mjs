/** The GM's controls for giving actors their characters. */

import { h, patch } from "/web/kit/dom.mjs";
import { asMenu } from "/web/kit/forms/choosing.mjs";
import { underSystem } from "../base/package.mjs";
import { attempt, say } from "../base/words.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { characterOf, guiseOf, nameOf, withoutActors } from "../connection/ties.mjs";
import { ensureCharacter, linkCharacter, unlinkCharacter } from "../sync/creation.mjs";
import { openImport } from "./dialogs.mjs";
import { defineDialog, fileButton } from "./window.mjs";

/** @typedef {Actor.Implementation} FoundryActor */

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function smallButton(label, action) {
  return h("button", { class: "rc-small", key: label, onclick: () => attempt(action) }, say(`characters.${label}`));
}

/** @param {FoundryActor} actor */
function importButton(actor) {
  const attributes = { class: "rc-small", key: "file", title: say("characters.file_hint") };
  return fileButton(attributes, say("characters.file"), ".json", async (file) => openImport(actor, await file.text()));
}

/** @param {FoundryActor} actor */
function linkSelect(actor) {
  const linking = asMenu((character) => attempt(() => linkCharacter(character, actor)));
  return h(
    "select",
    { class: "rc-small recamara-link", "aria-label": say("characters.link"), ...linking },
    h("option", { value: "" }, say("characters.link")),
    withoutActors().map(({ id, name }) => h("option", { value: id }, name)),
  );
}

/**
 * An actor of our own system, or one that we made, has no sheet to read again, and is not parted from its character.
 * @param {FoundryActor} actor
 */
export function actorButtons(actor) {
  const character = characterOf(actor);
  return [
    !character && [
      smallButton("create", () => ensureCharacter(actor)),
      withoutActors().length > 0 && linkSelect(actor),
    ],
    character &&
      !underSystem() &&
      !guiseOf(actor) && [
        smallButton("import_again", () => openImport(actor)),
        smallButton("unlink", () => unlinkCharacter(character.id)),
      ],
    importButton(actor),
  ];
}

/** @param {FoundryActor[]} actors */
export function actorList(actors) {
  const row = (/** @type {FoundryActor} */ actor) =>
    h(
      "li",
      { key: actor.uuid, class: characterOf(actor) && "recamara-linked" },
      h("span", { class: "recamara-name" }, nameOf(actor)),
      actorButtons(actor),
    );
  return h("ul", { class: "recamara-actors" }, actors.map(row));
}

const openChoice = defineDialog("characters");

/**
 * Call `done` with an actor's character. It is made at once if there is none, unless an existing one might be meant.
 * @param {FoundryActor} actor
 * @param {(character: string) => void} done
 */
export async function withCharacter(actor, done) {
  connected();
  const obvious = characterOf(actor) || characterOf(actor.token?.baseActor) || !withoutActors().length;
  if (obvious) return done(await ensureCharacter(actor));
  await openChoice((root, close) => ({
    destroy: connection.watch(() => {
      const character = characterOf(actor);
      if (!character) return patch(root, h("p", null, say("characters.choose")), actorList([actor]));
      close();
      done(character.id);
    }),
  }));
}
