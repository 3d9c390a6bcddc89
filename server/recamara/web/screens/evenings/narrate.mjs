/** The GM's own line, for the whole table or for some: told now, or added to an evening's recap. */

import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { listText, t } from "../../kit/i18n.mjs";

/** @typedef {import("../../kit/forms/form-state.mjs").FormState<{text: string, characters: string[]}>} Draft */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {object} options
 * @param {string} [options.text] What the box starts with.
 * @param {number} [options.evening] The evening whose recap it is for, if that has ended.
 * @param {(sent: boolean) => unknown} options.onclose
 */
export function mountNarrate(root, client, { text, evening, onclose }) {
  const table = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);

  /** @param {Draft} draft */
  function body(draft) {
    const ticked = draft.ticked("characters");
    const played = activeCast(table.state).filter(({ owners }) => owners.length > 0);
    const nameOf = (/** @type {string} */ id) => table.state.characters[id]?.name ?? t("common.someone");
    // Whoever is ticked keeps their box, even if they have been deleted or have lost their player since.
    const readers = [...new Set([...played.map(({ id }) => id), ...ticked])];
    const boxes = readers.map((id) => draft.tickBox("characters", id, nameOf(id)));
    const names = listText(ticked.map(nameOf));
    return [
      draft.field("text", t("narrate.text"), {
        ...textLimit(table.rulebook, "narrate.text"),
        rows: 3,
        placeholder: t("narrate.example"),
        hint: t("narrate.hint"),
      }),
      boxes.length > 0 && draft.group("characters", t("narrate.only_to"), h("div", { class: "rc-boxes" }, boxes)),
      h(
        "p",
        { class: "rc-hint", role: "status" },
        ticked.length ? t("narrate.to_some", { names }) : t("narrate.to_all"),
      ),
    ];
  }

  /** @param {Draft} draft */
  function send(draft) {
    const ticked = fewEnough(draft.ticked("characters"), table.rulebook, "narrate.characters");
    const characters = ticked.length > 0 ? ticked : undefined;
    return client.send({ type: "narrate", text: draft.required("text"), characters, evening });
  }

  return mountForm(root, client, {
    subject: { form: "narrate", text, evening },
    texts: ["text"],
    initial: { text },
    body,
    send,
    action: t(evening ? "narrate.add" : "narrate.action"),
    onclose,
  });
}
