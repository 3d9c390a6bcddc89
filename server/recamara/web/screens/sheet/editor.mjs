/**
 * The sheet editor. Play goes on while it is open: whatever has not been touched follows the table, and only what
 * was changed is sent. A text goes with the one that it was begun from, so that the server merges it line by line.
 */

import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { reasonText, t } from "../../kit/i18n.mjs";
import { portraitUploaded } from "../../kit/pictures/picker.mjs";
import { warningText } from "../cards/sheet-changes.mjs";
import { DOSSIER_TEXTS } from "./dossier-fields.mjs";
import { FIELDS, LAYOUT } from "./fields.mjs";
import { PastedPerson } from "./pasted-person.mjs";
import { sheetOf, viewOf } from "./sheet-of.mjs";
import { groupsAttributes } from "./traits.mjs";

/** @import { Remark } from "../../kit/forms/form-state.mjs" */
/** @import { Draft, Editing } from "./fields.mjs" */

const TEXTS = /** @type {const} */ (["notes", "gm_notes", ...DOSSIER_TEXTS]);

/**
 * @typedef {{sheet: Wire.SheetChanges, action: string, send: (sheet: Wire.SheetChanges) => Promise<unknown>}} Proposal
 *
 * @typedef {object} EditorOptions
 * @property {string} [character] Without one that is at the table, a new character is made.
 * @property {string} [case] The case that a new character joins.
 * @property {() => Record<string, string>} [users] The names of those who could own it, by id.
 * @property {string[]} [managed] Fields that the host looks after, which are left out.
 * @property {string[]} [only] The fields to show, if not all that the viewer may change.
 * @property {Proposal} [proposal] A sheet for the GM to approve, which is handed in and not saved.
 * @property {(saved: string | null) => unknown} onclose Gets the character's id, unless the editor was abandoned.
 */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {EditorOptions} options
 */
export function mountEditor(root, client, options) {
  const { character: id = randomId(), users, managed = [], only, proposal, onclose } = options;
  /** @type {Wire.CharacterView | null} */
  let character = client.state?.characters[id] ?? (proposal?.sheet.name ? viewOf(id, proposal.sheet) : null);
  const allowed = only ?? character?.rights?.edit ?? Object.keys(FIELDS);
  const names = LAYOUT.flat().filter((name) => allowed.includes(name) && !managed.includes(name));
  const warnings = new SheetWarnings(client, () => form.redraw());
  /** @type {Editing} */
  let editing;
  let warnedOf = "[]";
  const mayPaste = client.role === "gm" && names.includes("skills");
  const pasted = new PastedPerson(client, (given) => {
    // What is pasted takes the place of what was typed in the same boxes.
    const boxes = Object.entries(boxesOf(given, /** @type {Wire.RulebookResult} */ (client.rulebook)));
    form.draft.forget(
      ...boxes
        .filter(([, held]) => held && !Array.isArray(held))
        .map(([name]) => /** @type {keyof Draft["initial"]} */ (name)),
    );
  });

  /**
   * Start the boxes from the character as it now is.
   * @param {Draft} draft
   * @param {boolean} [asStored] Without what has been pasted.
   * @returns {Editing}
   */
  function follow(draft, asStored = false) {
    const { state, rulebook } = /** @type {Pick<Editing, "state" | "rulebook">} */ (client);
    character = state.characters[id] ?? character;
    const shown = asStored ? character : pasted.over(character);
    const boxes = (/** @type {typeof shown} */ of) => (of ? boxesOf(of, rulebook) : {});
    draft.startFrom(boxes(shown), shown === character ? null : boxes(character));
    return { draft, character: shown, state, rulebook, users: users?.() ?? {}, names };
  }

  /** @param {Draft} draft */
  function body(draft) {
    const lines = LAYOUT.map((line) => line.filter((name) => names.includes(name)))
      .filter((line) => line.length > 0)
      .map((line) =>
        h(
          "div",
          { class: "rc-sheet-line", key: line[0] },
          line.map((name) => FIELDS[name].draw(editing)),
        ),
      );
    return [mayPaste && pasted.view(draft, editing.rulebook), lines];
  }

  /** @type {(draft: Draft, asStored?: boolean) => Record<string, unknown>} */
  function read(draft, asStored) {
    const editing = follow(draft, asStored);
    return Object.fromEntries(names.map((name) => [name, FIELDS[name].read(editing)]));
  }

  /** @param {Draft} draft */
  async function send(draft) {
    await Promise.all([portraitUploaded(draft), pasted.reading]);
    const [typed, before] = [read(draft), character && sheetOf(character)];
    const untouched = before && read(asBegun(draft), true);
    const sheet = /** @type {Wire.Sheet} */ ({ ...before, ...typed, id });
    const slips = JSON.stringify(await warnings.slips(sheet, before));
    if (slips !== "[]" && slips !== warnedOf) {
      warnedOf = slips;
      throw new Refusal("doubtful");
    }
    if (proposal) return proposal.send(typed);
    if (!untouched) return create(sheet);
    const { changes, base } = difference(untouched, typed);
    if (changes.attributes && typed.skills && groupsAttributes(editing.rulebook)) {
      // The server moves a total that is the same as in `base`, even one that was typed to stay where it is.
      changes.skills = /** @type {Record<string, number>} */ (typed.skills);
      const removed = Object.entries(untouched.skills ?? {}).filter(([skill]) => changes.skills?.[skill] === undefined);
      base.skills = Object.fromEntries(removed);
    }
    if (Object.keys(changes).length > 0) await client.send({ type: "edit_character", character: id, changes, base });
  }

  /** @param {Wire.Sheet} sheet */
  async function create(sheet) {
    await client.send({ type: "put_character", character: sheet, case: client.state?.cases?.[options.case ?? ""]?.id });
  }

  const form = mountForm(root, client, {
    subject: proposal ? { form: "creation", id: "typed" } : { form: "sheet", character: id, only, case: options.case },
    follow(draft) {
      editing = follow(draft);
      warnings.follow({ id, name: id, max_hp: 1, ...readable(editing) });
    },
    body,
    send,
    action: proposal?.action ?? t("common.save"),
    laborious: true,
    warnings: () => warnings.remarks,
    onclose(saved) {
      warnings.stop();
      onclose(saved ? id : null);
    },
  });
  form.element.classList.add("rc-editor");
  if (mayPaste) pasted.attend(form);
  return {
    ...form,
    destroy() {
      warnings.stop();
      form.destroy();
    },
  };
}

/**
 * A form in which nothing is changed, and whose texts are those that the author began from.
 * @param {Draft} draft
 */
function asBegun(draft) {
  /** @type {Draft} */
  const begun = new FormState(() => {});
  for (const name of TEXTS) begun.set(name, draft.base(name));
  return begun;
}

/** @type {(character: Wire.CharacterView, rulebook: Wire.RulebookResult) => Draft["initial"]} */
function boxesOf(character, rulebook) {
  const boxes = Object.entries(FIELDS).map(
    ([name, field]) => field.initial?.(character, rulebook) ?? { [name]: Reflect.get(character, name) },
  );
  return Object.assign({}, ...boxes);
}

/**
 * As much as can be read yet of the fields that the server has warnings about.
 * @param {Editing} editing
 */
function readable(editing) {
  const fields = ["attributes", "skills", "weapons", "defence", "defence_trait"].flatMap((name) => {
    try {
      return [[name, FIELDS[name].read(editing)]];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  return Object.fromEntries(fields);
}

/**
 * @param {Record<string, unknown>} untouched
 * @param {Record<string, unknown>} typed
 * @returns {{changes: Wire.SheetChanges, base: Wire.SheetChanges}}
 */
function difference(untouched, typed) {
  const changed = Object.keys(typed).filter((name) => JSON.stringify(typed[name]) !== JSON.stringify(untouched[name]));
  const only = (/** @type {Record<string, unknown>} */ sheet) =>
    Object.fromEntries(changed.map((name) => [name, sheet[name]]));
  // A new maximum would otherwise move the hit points from what the form shows.
  const kept = changed.includes("max_hp") && "hp" in typed ? { hp: /** @type {number} */ (typed.hp) } : {};
  return { changes: { ...only(typed), ...kept }, base: only(untouched) };
}

/** Long enough that a formula is not called wrong while it is being typed. */
const PAUSE_MS = 700;

/** What the server says would not work on a sheet, asked as the sheet is typed. */
class SheetWarnings {
  /** @type {Remark[]} */
  remarks = [];
  #asked = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #client;
  #redraw;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.#client = client;
    this.#redraw = redraw;
  }

  /**
   * Ask about the sheet once it has stopped changing.
   * @param {Wire.Sheet} sheet
   */
  follow(sheet) {
    const asked = JSON.stringify(sheet);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.stop();
    this.#timer = setTimeout(async () => {
      const remarks = await this.#remarksOn(sheet);
      if (asked !== this.#asked) return;
      this.remarks = remarks;
      this.#redraw();
    }, PAUSE_MS);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /**
   * The warnings of `sheet` that point to a slip, and that `before` did not have. They are shown at once.
   * @param {Wire.Sheet} sheet
   * @param {Wire.Sheet | null} before
   */
  async slips(sheet, before) {
    const [now, old] = await Promise.all([this.#ask(sheet), before ? this.#ask(before) : []]);
    this.remarks = now.map((warning) => this.#remark(warning, sheet));
    const known = new Set(old.map((warning) => JSON.stringify(warning)));
    // Carrying a weapon that one was never trained in is no slip.
    return now.filter((warning) => warning.reason !== "untrained" && !known.has(JSON.stringify(warning)));
  }

  /** @param {Wire.Sheet} sheet */
  async #ask(sheet) {
    return (await this.#client.ask({ type: "preview_sheet", sheet })).warnings;
  }

  /**
   * @param {Wire.Sheet} sheet
   * @returns {Promise<Remark[]>}
   */
  async #remarksOn(sheet) {
    try {
      return (await this.#ask(sheet)).map((warning) => this.#remark(warning, sheet));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [{ field: error.field ?? "", text: reasonText(error, this.#client), warning: true }];
    }
  }

  /** @type {(warning: Wire.SheetWarning, sheet: Wire.Sheet) => Remark} */
  #remark = (warning, { weapons = [] }) => {
    const index = weapons.findIndex(({ id }) => id === warning.key);
    const field =
      index < 0 ? warning.field : `weapons[${index}].${warning.reason === "no_damage" ? "damage" : "trait"}`;
    return { field, text: warningText(warning, this.#client.rulebook), warning: true };
  };
}
