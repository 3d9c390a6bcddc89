/** Modal dialogs. They are drawn once, so a live update cannot disturb one unless it asks to be kept current. */

import { h } from "/module/ui/dom.mjs";
import { t } from "/module/ui/i18n.mjs";
import { problemSlot } from "./fields.mjs";
import { submitOnce } from "./forms.mjs";
import { iconButton } from "./icons.mjs";

/** @typedef {import("/module/ui/dom.mjs").Child} Child */

/**
 * @param {string} title
 * @param {Child} content
 * @param {string} [kind] A class for its size.
 */
export function openDialog(title, content, kind) {
  const close = iconButton("close", t("common.close"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: ["dialog", kind], "aria-label": title, onclose: () => dialog.remove() },
    h("h2", { class: "dialog-title" }, title),
    content,
    h("div", { class: "dialog-close" }, close),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog with one form, which closes once `send` has succeeded.
 * @param {object} options
 * @param {string} options.title
 * @param {Child} options.body
 * @param {string} options.action The main button's label.
 * @param {import("./forms.mjs").Send} options.send
 * @param {Child} [options.others] Further buttons.
 * @param {boolean} [options.danger]
 * @param {string} [options.kind]
 * @param {boolean} [options.laborious] Once it is typed in, Escape does not close it.
 */
export function openForm({ title, body, action, send, others, danger, kind, laborious }) {
  /** @param {import("./forms.mjs").Send} how Any button of the form may finish it its own way. */
  const finish = (how) =>
    submitOnce(form, async (values, extra) => {
      await how(values, extra);
      dialog.close();
    });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    finish(send);
  };
  const form = h(
    "form",
    { class: "dialog-form", novalidate: true, onsubmit },
    h("div", { class: "dialog-body" }, body),
    h(
      "div",
      { class: "dialog-foot" },
      problemSlot(),
      h("p", { class: "hint sending" }, t("common.sending")),
      others,
      h(
        "div",
        { class: "verdict" },
        h("button", { class: "rc-quiet", onclick: () => dialog.close() }, t("common.cancel")),
        h("button", { type: "submit", class: danger ? "rc-danger" : "rc-primary" }, action),
      ),
    ),
  );
  const dialog = openDialog(title, form, kind);
  // Escape also closes a list of suggestions, and one press too many must not cost a whole sheet.
  if (laborious) form.addEventListener("input", () => dialog.addEventListener("keydown", ignoreEscape));
  return { dialog, form, finish };
}

/** @param {KeyboardEvent} event */
const ignoreEscape = (event) => event.key === "Escape" && event.preventDefault();

/**
 * Ask before doing something that takes a thing away.
 * @param {string} title
 * @param {string} consequence
 * @param {string} action
 * @param {() => Promise<unknown>} send
 */
export function confirmFirst(title, consequence, action, send) {
  openForm({ title, body: h("p", null, consequence), action, send, danger: true });
}
