/**
 * A character as a file: exporting one, and importing one or an actor. The GM sees what would change, settles what is
 * left open, and confirms.
 */

import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { download, h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { language, reasonText, t } from "../../kit/i18n.mjs";
import { base64Of, bytesOf, fetchPicture, uploadPicture } from "../../kit/pictures/transfer.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { changeText, leftOutText, warningLine } from "../cards/sheet-changes.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { wholeSheet } from "./dossier.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Child } from "../../kit/dom.mjs" */
/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {FormState<Fields>} Draft
 * @typedef {{character: string, with_portrait: boolean} & Record<`trait_${string}`, string>} Fields
 * @typedef {Wire.ImportActor["actor"]} Actor
 */

/** @type {(client: Client, character: Wire.CharacterView) => Promise<void>} */
export async function exportCharacter(client, { id, portrait }) {
  const { filename, file } = await client.ask({ type: "export_character", character: id });
  const picture = portrait ? await base64Of(await fetchPicture(client, portrait)) : undefined;
  download(filename, [JSON.stringify({ ...file, picture }, null, 2)]);
}

/**
 * Take the picture out of a character's file. Anything else is left for the server to make sense of.
 * @param {Actor} given
 * @returns {{actor: Actor, withPortrait?: (client: Client) => Promise<Actor>}} `withPortrait` uploads it.
 */
export function unpack(given) {
  const { picture, ...file } = parsed(given) ?? {};
  if (!file.recamara_character || typeof picture !== "string") return { actor: given };
  return {
    actor: file,
    async withPortrait(client) {
      const portrait = await uploadPicture(client, blobOf(picture), "portrait");
      return { ...file, sheet: { ...file.sheet, portrait } };
    },
  };
}

/** @type {(given: Actor) => Record<string, any> | null} */
function parsed(given) {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return null;
  }
}

/** @param {string} base64 */
function blobOf(base64) {
  try {
    return new Blob([bytesOf(base64)]);
  } catch {
    throw new Refusal("invalid", { field: "portrait", cause: "not_a_picture" });
  }
}

/**
 * @param {Element} root
 * @param {Client} client
 * @param {object} options
 * @param {Wire.ImportActor["actor"]} options.actor Its JSON, or the text of an exported file.
 * @param {string} [options.character] The one to create or update. Without it the GM chooses.
 * @param {Partial<Wire.ImportActor>} [options.fields] More for the command. A new character is otherwise hidden.
 * @param {(imported: string | null) => unknown} options.onclose Gets the character's id, unless it was abandoned.
 */
export function mountImport(root, client, { actor: file, character: given, fields, onclose }) {
  const { actor, withPortrait } = unpack(file);
  const newId = given ?? randomId();
  const table = () => /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
  /** @type {Wire.PreviewImportResult | Refusal | null} */
  let preview = null;
  /** @type {string | undefined} The character that `preview` is for. The first one finds out whose the file is. */
  let target = given;

  /** @param {string | undefined} character The file may be of someone who is put away. */
  async function previewFor(character) {
    const answer = await client.ask({ type: "preview_import", actor, character });
    if (answer.character && !table().state.characters[answer.character]) {
      await client.archive.page({ ids: [answer.character] });
      client.archive.announce();
    }
    return answer;
  }

  async function ask() {
    const character = target;
    preview = null;
    const answer = await previewFor(character).catch((refusal) => refusal);
    if (character !== target) return;
    preview = answer;
    target ??= answer instanceof Refusal ? newId : (answer.character ?? newId);
    form.redraw();
  }

  /** @param {Draft} draft */
  function chooser(draft) {
    const cast = Object.values(table().state.characters).sort((a, b) => a.name.localeCompare(b.name, language()));
    /** @type {Option[]} */
    const options = cast.map(({ id, name }) => [id, t("import.update", { name })]);
    return draft.select("character", t("import.into"), [[newId, t("import.as_new")], ...options], target);
  }

  /** @param {Draft} draft */
  function follow(draft) {
    if (!draft.has("character") || draft.text("character") === target) return;
    target = draft.text("character");
    void ask();
  }

  /** @param {Draft} draft */
  function body(draft) {
    const { state, rulebook } = table();
    const choice = !given && target !== undefined && chooser(draft);
    if (!preview) return [choice, hintView(t("import.reading"))];
    if (preview instanceof Refusal) {
      return [
        draft.has("character") && choice,
        h("p", { class: "rc-problem", role: "alert" }, reasonText(preview, client)),
      ];
    }
    const existing = state.characters[target ?? ""];
    const question = existing
      ? t("import.question.update", { name: existing.name })
      : t("import.question.new", { name: preview.name });
    return [
      h("p", { class: "rc-question" }, question),
      choice,
      withPortrait && draft.checkbox("with_portrait", t("import.with_portrait"), true),
      previewView(draft, preview, Boolean(existing), rulebook),
    ];
  }

  /** @param {Draft} draft */
  async function send(draft) {
    if (!preview || !target) throw new Refusal("not_read_yet");
    if (preview instanceof Refusal) throw preview;
    const answers = preview.needs_trait.map((weapon) => [weapon, draft.text(`trait_${weapon}`)]);
    const traits = Object.fromEntries(answers.filter(([, trait]) => trait));
    const hidden = table().state.characters[target] ? null : true;
    const whole = withPortrait && draft.flag("with_portrait", true) ? await withPortrait(client) : actor;
    return client.send({ type: "import_actor", character: target, actor: whole, hidden, traits, ...fields });
  }

  void ask();
  const form = mountForm(root, client, {
    follow,
    body,
    send,
    action: t("import.action"),
    onclose: (sent) => onclose(sent ? (target ?? null) : null),
  });
  return form;
}

/** @type {(draft: Draft, preview: Wire.PreviewImportResult, updating: boolean, rulebook: Wire.RulebookResult) => Child} */
function previewView(draft, { sheet, changes, left_out, needs_trait, warnings }, updating, rulebook) {
  const list = (/** @type {string[]} */ lines) =>
    h(
      "ul",
      { class: "rc-list" },
      lines.map((line) => h("li", null, line)),
    );
  const traits = byName(Object.keys({ ...sheet.skills, ...sheet.attributes }), rulebook);
  const questions = (sheet.weapons ?? [])
    .filter(({ id }) => needs_trait.includes(id ?? ""))
    .map(({ id, name }) =>
      draft.select(`trait_${id}`, t("import.which_skill", { name }), [["", t("import.later")], ...traits]),
    );
  const unasked = warnings.filter(({ key, reason }) => reason === "no_damage" || !needs_trait.includes(key ?? ""));
  const changed = changes.map((change) => changeText(change, rulebook));
  return [
    questions,
    unasked.map((warning) => h("p", { class: "rc-doubt" }, warningLine(warning, rulebook))),
    updating &&
      draft.group("changes", t("import.changes"), changed.length ? list(changed) : hintView(t("import.no_changes"))),
    !updating && foldView("sheet", t("import.see_sheet"), wholeSheet(sheet, rulebook)),
    left_out.length > 0 &&
      draft.group("left_out", t("import.left_out"), list(left_out.map((each) => leftOutText(each, rulebook)))),
  ];
}
