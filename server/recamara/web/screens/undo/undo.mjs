/** Taking an entry back, and doing it again with the same dice. */

import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { t, traitName } from "../../kit/i18n.mjs";
import { entryCard, entrySummary } from "../cards/cards.mjs";
import {
  distanceFields,
  presetFields,
  rangeFields,
  readDistances,
  readPresets,
  readRange,
} from "../rolls/shot-fields.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */

/**
 * @typedef {import("../rolls/shot-fields.mjs").ShotFields & Record<"modifier" | `modifier_${number}`, number>} Fields
 */

/** @param {Pick<Wire.Entry, "events">} entry */
export const hasDice = ({ events }) => events.some(({ type }) => type === "rolled");

/**
 * Show what would go or, if the entry is undone already, how to repeat it. The commands name that entry, so one that
 * arrives meanwhile is never undone unseen.
 * @param {Element} root
 * @param {Client} client
 * @param {object} options
 * @param {Wire.PreviewUndoResult} options.preview The answer to `preview_undo`.
 * @param {(sent: boolean) => unknown} options.onclose
 */
export function mountUndo(root, client, { preview, onclose }) {
  const { entry } = preview;
  const mountRepeat = () => mountForm(root, client, { ...repeatForm(client, preview), onclose });
  const undo = () => client.send({ type: "undo", seq: entry.seq });
  let repeating = false;

  async function undoAndRepeat() {
    await undo();
    repeating = true;
  }

  const repeatButton = (/** @type {import("../../kit/forms/form.mjs").Finish} */ finish) =>
    h("button", { "data-do": "undo_and_repeat", onclick: () => finish(undoAndRepeat) }, t("undo.and_repeat"));
  /** @type {import("../../kit/forms/form.mjs").Mounted} */
  let form = entry.undone
    ? mountRepeat()
    : mountForm(root, client, {
        body: () => [
          h("p", { class: "rc-question" }, t("undo.question", { what: entrySummary(entry, client) })),
          entryCard(entry, client),
          hintView(t("undo.hint")),
        ],
        others: (_, finish) => hasDice(entry) && repeatButton(finish),
        action: t("undo.action"),
        send: undo,
        onclose(sent) {
          if (repeating) form = mountRepeat();
          else onclose(sent);
        },
      });
  return { leave: () => form.leave(), destroy: () => form.destroy() };
}

/**
 * @param {Client} client
 * @param {Wire.PreviewUndoResult} preview
 * @returns {import("../../kit/forms/form.mjs").FormSpec<Fields>}
 */
function repeatForm(client, { entry, command, adjustable, rolls = [] }) {
  const rulebook = /** @type {Wire.RulebookResult} */ (client.rulebook);
  const {
    modifier = 0,
    presets: named = [],
    ignoring = [],
    distance,
    band,
    also = [],
    distances = {},
  } = /** @type {Partial<Wire.Shoot>} */ (command);
  const [ranged, preset] = ["distance", "presets"].map((name) => adjustable.includes(name));
  const situated = situatedPresets(entry, named, rulebook);
  const presets = [...named, ...situated.map(({ id }) => id)];
  const plain = rolls.length === 0 && adjustable.includes("modifier");
  const limits = bounds(rulebook, "repeat.modifier");
  // The first box has the same name whether or not its roll is told apart.
  const boxes = rolls.map((roll, index) => ({
    ...roll,
    name: index ? /** @type {const} */ (`modifier_${index}`) : /** @type {const} */ ("modifier"),
  }));
  const nameOf = (/** @type {string} */ id) =>
    entry.names?.[id] ?? client.state?.characters[id]?.name ?? t("common.someone");
  const label = (/** @type {(typeof rolls)[number]} */ { character, trait }) =>
    t("undo.modifier_for", { name: nameOf(character), trait: traitName(trait, rulebook) });
  const further = (ranged ? also : []).map((id) => ({ id, name: nameOf(id), distance: distances[id] }));
  return {
    initial: { band, modifier, ...Object.fromEntries(boxes.map((box) => [box.name, box.modifier ?? 0])) },
    body: (draft) => [
      h("p", { class: "rc-question" }, t("undo.repeat")),
      hintView(t("undo.repeat_hint")),
      h(
        "div",
        { class: "rc-fields" },
        plain && draft.field("modifier", t("field.modifier")),
        boxes.map((box) => draft.field(box.name, label(box), { "data-character": box.character })),
        ranged && rangeFields(draft, rulebook, distance),
        distanceFields(draft, further),
      ),
      preset && presetFields(draft, rulebook, presets),
      entryCard({ ...entry, undone: false }, client),
    ],
    action: t("undo.repeat_action"),
    send: (draft, remedy) =>
      client.send({
        type: "repeat",
        seq: entry.seq,
        ...(plain && { modifier: draft.whole("modifier", limits) ?? 0 }),
        modifiers: Object.fromEntries(boxes.map((box) => [box.character, draft.whole(box.name, limits) ?? 0])),
        ...(ranged && { distance: null, band: null, ...readRange(draft, rulebook, distance) }),
        ...(further.length > 0 && { distances: readDistances(draft, rulebook, further) }),
        ...(preset && presetChanges(readPresets(draft, rulebook, presets), situated, ignoring, rulebook)),
        ...remedy,
      }),
  };
}

/**
 * What counted in a shot though its command does not name it, such as the target's cover.
 * @type {(entry: Wire.Entry, named: string[], rulebook: Wire.RulebookResult) => Wire.Preset[]}
 */
function situatedPresets({ events }, named, { presets, range_presets }) {
  const reasons = events
    .flatMap((event) => (event.type === "rolled" && event.modifiers) || [])
    .map(({ reason }) => reason);
  return presets.filter(
    ({ id, implied }) => !implied && reasons.includes(id) && ![...named, ...range_presets].includes(id),
  );
}

/**
 * What is left as it was goes on coming from the situation, since each target of a burst may have another.
 * @param {string[]} picked
 * @param {Wire.Preset[]} situated
 * @param {string[]} ignored By an earlier repeat.
 * @param {Wire.RulebookResult} rulebook
 */
function presetChanges(picked, situated, ignored, { presets }) {
  const slot = (/** @type {Wire.Preset} */ { id, line, stacks }) => (stacks ? id : line);
  const gone = presets.filter(
    (each) => ignored.includes(each.id) || (situated.includes(each) && !picked.includes(each.id)),
  );
  const slots = new Map(gone.map((each) => [slot(each), each.id]));
  const left = situated.filter((each) => !slots.has(slot(each))).map(({ id }) => id);
  return { presets: picked.filter((id) => !left.includes(id)), ignoring: [...slots.values()] };
}
