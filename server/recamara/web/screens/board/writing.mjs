/** The forms for what the party writes on the board: a card, and the words on a string. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { stringBetween } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { t } from "../../kit/i18n.mjs";
import { freeSpot, handsOf, nameOf, readBoard } from "./reading.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @typedef {Client & {state: Wire.StateView, rulebook: Wire.RulebookResult}} Welcomed */

const KINDS = /** @type {const} */ (["theory", "question", "place"]);

/** @param {Client} client */
function hand(client) {
  const [character] = handsOf(client);
  if (!character) throw new Refusal("forbidden");
  return character;
}

/**
 * With no `pin`, or one that has gone meanwhile, it puts up a new card.
 * @param {Element} root
 * @param {Client} client
 * @param {{board: number, pin?: string, near?: import("./reading.mjs").Point, onclose: (saved?: string) => unknown}} options
 */
export function mountCardForm(root, client, { board, pin, near = { x: 0, y: 0 }, onclose }) {
  const table = /** @type {Welcomed} */ (client);
  const stored = () => (pin ? table.state.pins?.[pin] : undefined);
  let saved = pin;
  return mountForm(root, client, {
    subject: { form: "card", board, pin },
    texts: ["text"],
    initial: { text: stored()?.text ?? "", kind: String(stored()?.kind ?? "theory") },
    body: (draft) => [
      draft.field("text", t("board.card_text"), { rows: 4, ...textLimit(table.rulebook, "pin.text") }),
      draft.select(
        "kind",
        t("board.card_kind"),
        KINDS.map((kind) => [kind, t(`board.kind.${kind}`)]),
      ),
    ],
    action: t(pin ? "common.save" : "board.pin_up"),
    send(draft) {
      const [character, text] = [hand(client), draft.required("text")];
      const kind = KINDS.find((each) => each === draft.text("kind"));
      if (pin && stored()) {
        const changed = draft.has("kind") ? { kind } : {};
        return client.send({ type: "edit_pin", character, pin, text, base: draft.base("text"), ...changed });
      }
      saved = randomId();
      const spot = freeSpot([...readBoard(table.state, board).cards.values()], near);
      return client.send({ type: "pin", character, pin: saved, board, ...spot, text, kind });
    },
    onclose: (sent) => onclose(sent ? saved : pin),
  });
}

/**
 * @param {Element} root
 * @param {Client} client
 * @param {{ends: string[], onclose: () => unknown}} options
 */
export function mountStringForm(root, client, { ends, onclose }) {
  const table = /** @type {Welcomed} */ (client);
  const names = ends.flatMap((end) => table.state.pins?.[end] ?? []).map(nameOf);
  /** @param {import("../../kit/dom.mjs").EventAt<HTMLInputElement | HTMLTextAreaElement, "keydown">} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  };
  return mountForm(root, client, {
    subject: { form: "string", ends },
    texts: ["text"],
    initial: { text: stringBetween(table.state, ends)?.text ?? "" },
    body: (draft) => [
      h("p", { class: "rc-muted" }, names.join(" — ")),
      draft.field("text", t("board.string_text"), { rows: 2, onkeydown, ...textLimit(table.rulebook, "tie.text") }),
    ],
    action: t("common.save"),
    send(draft) {
      const words = { text: draft.text("text"), base: draft.base("text") };
      return client.send({ type: "tie", character: hand(client), ends, string: randomId(), ...words });
    },
    onclose,
  });
}
