/** What waits to be sent, and what the server would no longer do, each with its text. */

import { cardMoved } from "../../kit/client/outbox.mjs";
import { Refusal } from "../../kit/client/refusal.mjs";
import { h, patch } from "../../kit/dom.mjs";
import { labelled, reasonText, t } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Item, Outbox, Work } from "../../kit/client/outbox.mjs" */

/**
 * @typedef {object} Host
 * @property {() => Client | null} client It knows the names of things.
 * @property {() => boolean} [isStranded] Whether the page has left that table, so that nothing can be sent.
 */

const NAME_LENGTH = 40;

/**
 * @param {Element} root
 * @param {Outbox} outbox
 * @param {Host} host
 */
export function mountOutbox(root, outbox, host) {
  const element = root.appendChild(h("div"));
  /** The one whose Discard has been pressed once. */
  let doomed = "";

  /** @type {(name: string, label: string, onclick: () => unknown, look?: string) => HTMLElement} */
  const button = (name, label, onclick, look) =>
    h("button", { class: ["rc-small", look], key: name, "data-do": name, onclick }, label);

  /** @param {string} id */
  function doom(id) {
    doomed = id;
    redraw();
  }

  /** @param {Item} item */
  function itemView({ command, refused }) {
    const { id } = command;
    const client = host.client();
    const text = "text" in command && command.text;
    return h(
      "li",
      { key: id, "data-work": command.type },
      h("strong", null, titleOf(client?.state, command)),
      text && h("p", { class: "rc-typed" }, text),
      refused && h("p", { class: "rc-problem" }, reasonText(new Refusal(refused.code, refused), client)),
      h(
        "div",
        { class: "rc-row" },
        refused && !host.isStranded?.() && button("send_again", t("outbox.again"), () => outbox.mark(id)),
        button("doom", t(id === doomed ? "outbox.keep" : "drafts.discard"), () => doom(id === doomed ? "" : id)),
        id === doomed && button("discard_work", t("outbox.discard"), () => outbox.remove(id), "rc-danger"),
      ),
    );
  }

  /** @type {(name: "waiting" | "refused" | "stranded", items: Item[]) => HTMLElement | false} */
  function groupView(name, items) {
    const content = [h("p", { class: "rc-hint" }, t(`outbox.about.${name}`)), h("ul", null, items.map(itemView))];
    const title = t(`outbox.title.${name}`, { count: items.length });
    return items.length > 0 && foldView(name, title, content, { open: name === "refused" });
  }

  function redraw() {
    const { items } = outbox;
    const stranded = host.isStranded?.();
    const groups = Map.groupBy(items, ({ refused }) => (stranded ? "stranded" : refused ? "refused" : "waiting"));
    const names = /** @type {const} */ (["refused", "waiting", "stranded"]);
    const folds = names.map((name) => groupView(name, groups.get(name) ?? []));
    patch(element, items.length > 0 && h("div", { class: "recamara rc-outbox", "aria-live": "polite" }, folds));
  }

  const unwatch = outbox.watch(redraw);
  redraw();
  return {
    redraw,
    destroy() {
      unwatch();
      element.remove();
    },
  };
}

/**
 * Names are looked up and not kept, so that one which the player is no longer to know goes from here too.
 * @type {(state: Wire.StateView | null | undefined, command: Work) => string}
 */
function titleOf(state, command) {
  const { clue, person, pin, ends } = /** @type {Partial<Omit<Wire.Pin, "type"> & Omit<Wire.Tie, "type">>} */ (command);
  const isWritten = "text" in command && command.text;
  const cards = (pin && !isWritten ? [pin] : (ends ?? [])).map((id) => state?.pins?.[id]);
  const subject = state?.clues[clue ?? ""]?.title ?? state?.people?.[person ?? ""]?.name;
  const names = subject ? [subject] : cards.flatMap((card) => card?.title || card?.text || []);
  const kind = t(`outbox.of.${kindOf(command)}`);
  return names.length > 0 ? labelled(kind, names.map(shortened).join(" — ")) : kind;
}

/** @param {Work} command */
function kindOf(command) {
  if (cardMoved(command)) return "move";
  if (command.type === "unpin" && command.back) return "put_back";
  return command.type === "write_note" && !command.text?.trim() ? "erase_note" : command.type;
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > NAME_LENGTH ? `${letters.slice(0, NAME_LENGTH).join("")}…` : name;
}
