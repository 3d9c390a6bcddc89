/** The GM's form for a random character. */

import { randomId } from "../../kit/client/ids.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { language, t, term } from "../../kit/i18n.mjs";

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{onclose: (made: string | null) => unknown}} options `onclose` gets the character's id, if one was made.
 */
export function mountGenerate(root, client, { onclose }) {
  const rulebook = /** @type {Wire.RulebookResult} */ (client.rulebook);
  const character = randomId();
  const professions = rulebook.professions
    .map((id) => /** @type {[string, string]} */ ([id, term("profession", id, rulebook)]))
    .sort(([, one], [, other]) => one.localeCompare(other, language()));
  return mountForm(root, client, {
    body: (draft) => [
      h(
        "div",
        { class: "rc-fields" },
        draft.select("profession", t("field.profession"), [["", t("creation.at_random")], ...professions]),
        draft.field("name", t("field.name"), {
          placeholder: t("creation.at_random"),
          ...textLimit(rulebook, "generate_character.name"),
        }),
      ),
      h("p", { class: "rc-hint" }, t("creation.generate_hint")),
    ],
    send(draft) {
      const [name, profession] = ["name", "profession"].map((field) => draft.text(field).trim() || null);
      return client.send({ type: "generate_character", character, name, profession });
    },
    action: t("creation.generate_action"),
    onclose: (sent) => onclose(sent ? character : null),
  });
}
