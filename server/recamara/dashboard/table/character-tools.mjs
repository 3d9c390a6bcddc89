/** What only the GM does to a character, beyond its panel. */

import { h } from "/module/ui/dom.mjs";
import { t } from "/module/ui/i18n.mjs";
import { confirmFirst, openForm } from "../dialogs.mjs";
import { checkbox, field, numberInput } from "../fields.mjs";
import { Values } from "../forms.mjs";
import { changedFields } from "../sheet/changes.mjs";
import { say } from "../words.mjs";

/** @typedef {import("../seat.mjs").Seat} Seat */

/**
 * @param {Seat} seat
 * @param {Wire.CharacterView} character
 */
export function characterTools(seat, character) {
  const { id, name, hidden } = character;
  /** @type {(command: string, label: string, onclick: () => unknown) => HTMLElement} */
  const tool = (command, label, onclick) =>
    h("button", { class: "rc-quiet", key: command, "data-tool": command, onclick }, label);
  const toggleHidden = () => seat.run({ type: "edit_character", character: id, changes: { hidden: !hidden } });
  const remove = () =>
    confirmFirst(say("tools.delete_title", { name }), say("tools.delete_text"), t("common.delete"), () =>
      seat.send({ type: "delete_character", character: id }),
    );
  return [
    tool("hide", say(hidden ? "tools.reveal" : "tools.hide"), toggleHidden),
    tool("copy", say("tools.copy"), () => openCopy(seat, character)),
    tool("wounds", say("wounds.open"), () => openWounds(seat, character)),
    tool("delete", t("common.delete"), remove),
  ];
}

/**
 * @param {Seat} seat
 * @param {Wire.CharacterView} character
 */
function openCopy(seat, { id, name }) {
  openForm({
    title: say("tools.copy_title", { name }),
    body: field(say("tools.copies"), numberInput("count", 3), say("tools.copy_hint")),
    action: say("tools.copy"),
    send: async (values) =>
      seat.send({ type: "copy_character", character: id, count: values.requiredNumber("count", { min: 1, max: 50 }) }),
  });
}

/**
 * @param {Seat} seat
 * @param {Wire.CharacterView} character
 */
function openWounds(seat, { id, name, condition, wounds }) {
  const { features } = seat.rulebook;
  const due = wounds?.luck_check_at ? Math.max(1, wounds.luck_check_at - seat.state.clock) : null;
  const read = (/** @type {Values} */ values) => ({
    dead: values.checked("dead"),
    unconscious: values.checked("unconscious"),
    penalised: values.checked("penalised"),
    needs_first_aid: values.checked("needs_first_aid"),
    luck_check_in: values.number("luck_check_in", { min: 1 }),
  });
  const box = (/** @type {"unconscious" | "penalised" | "needs_first_aid"} */ flag) =>
    checkbox(flag, say(`wounds.${flag}`), wounds?.[flag]);
  const { form } = openForm({
    title: say("wounds.title", { name }),
    body: [
      h("p", { class: "hint" }, say("wounds.hint")),
      h(
        "div",
        null,
        checkbox("dead", say("wounds.dead"), condition === "dead"),
        box("unconscious"),
        features.includes("wound_clock") && box("penalised"),
        features.includes("first_aid") && box("needs_first_aid"),
      ),
      features.includes("wound_clock") &&
        field(say("wounds.luck_check_in"), numberInput("luck_check_in", due), say("wounds.luck_hint")),
    ],
    action: t("common.save"),
    async send(values) {
      const changes = changedFields(opened, read(values));
      if (Object.keys(changes).length) await seat.send({ type: "set_wounds", character: id, ...changes });
    },
  });
  const opened = read(new Values(form));
}
