/** Modal dialogs, most of them around one of the shared forms. */

import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { t } from "../../kit/i18n.mjs";
import { iconButton } from "./widgets.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @param {string} title
 * @param {Child} content
 * @param {string} [kind] A class for its size.
 * @param {() => unknown} [onleave] What the × and Escape do, if not simply close it.
 */
export function openDialog(title, content, kind, onleave) {
  const leave = onleave ?? (() => dialog.close());
  const close = iconButton("close", t("common.close"), leave);
  const oncancel = (/** @type {Event} */ event) => {
    // A file picker that is closed sends a `cancel` of its own.
    if (event.type === "cancel" && event.target !== dialog) return;
    event.preventDefault();
    leave();
  };
  // The browser lets a page turn down only the first `cancel` event in a row, so the key itself is taken too.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && oncancel(event);
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: ["dialog", kind], "aria-label": title, oncancel, onkeydown, onclose: () => dialog.remove() },
    h("h2", { class: "dialog-title" }, title),
    content,
    h("div", { class: "dialog-close" }, close),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog around one of the shared forms.
 * @template {{leave: () => unknown, destroy: () => void}} View
 * @param {string} title
 * @param {(root: HTMLElement, close: () => void) => View} mount
 * @param {string} [kind]
 */
export function showView(title, mount, kind) {
  const root = h("div", { class: "dialog-view" });
  const view = mount(root, () => dialog.close());
  const dialog = openDialog(title, root, kind, view.leave);
  dialog.addEventListener("close", view.destroy);
  return view;
}

/**
 * A dialog with one form, which closes once `send` has succeeded.
 * @template Fields
 * @param {import("./connection.mjs").Connection} connection
 * @param {import("../../kit/forms/form.mjs").FormSpec<Fields> & {title: string, kind?: string}} spec
 */
export function showForm({ client }, { title, kind, ...spec }) {
  return showView(title, (root, onclose) => mountForm(root, client, { ...spec, onclose }), kind);
}

/**
 * Ask before doing something that takes a thing away.
 * @param {import("./connection.mjs").Connection} connection
 * @param {{title: string, consequence: Child, action: string, send: () => Promise<unknown>}} question
 */
export function askFirst(connection, { consequence, ...spec }) {
  showForm(connection, { ...spec, body: () => h("div", { class: "rc-stack" }, consequence), danger: true });
}
