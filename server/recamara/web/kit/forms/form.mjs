/** A whole form, with its buttons: it is filled in, sent once, and closed. Its host supplies the window, if any. */

import { h, patch } from "../dom.mjs";
import { t } from "../i18n.mjs";
import { keep, NOT_KEPT } from "./drafts.mjs";
import { FormState } from "./form-state.mjs";
import { drawing } from "./form-values.mjs";
import { Sender } from "./sender.mjs";

/** @import { Child } from "../dom.mjs" */

/**
 * Reads the form and gives its command. A Refusal that it throws is shown, and what is typed stays. The remedy is to be
 * spread into the command.
 * @template Fields
 * @typedef {(draft: FormState<Fields>, remedy: import("./sender.mjs").Remedy) => unknown} Send
 */

/**
 * @typedef {(send: () => unknown) => Promise<void>} Finish Ends the form with another command than its main one.
 * @typedef {{leave: () => void, destroy: () => void}} Mounted What a form's host needs of it.
 */

/**
 * @template Fields
 * @typedef {object} FormSpec
 * @property {(draft: FormState<Fields>, finish: Finish) => Child} body Drawn again whenever the form or the table changes. It changes nothing.
 * @property {string} action The main button's label.
 * @property {Send<Fields>} send
 * @property {import("./form-values.mjs").Initial<Fields>} [initial] A form that annotates no draft has these fields.
 * @property {(draft: FormState<Fields>) => void} [follow] Runs before each drawing, to keep up with the table.
 * @property {(draft: FormState<Fields>, finish: Finish) => Child} [others] Further buttons.
 * @property {() => import("./form-state.mjs").Remark[]} [warnings]
 * @property {import("./drafts.mjs").Subject} [subject] What it is about. With one, what is typed outlasts the page.
 * @property {NoInfer<import("./form-values.mjs").Box<Fields>>[]} [texts] The boxes that make it worth keeping, if not any change at all.
 * @property {boolean} [danger]
 * @property {boolean} [laborious] Enter moves to the next box, and Cancel asks before it drops what is typed.
 */

/**
 * @template Fields
 * @param {Element} root
 * @param {import("../client/client.mjs").Client} client
 * @param {FormSpec<Fields> & {onclose: (sent: boolean) => unknown}} spec `onclose` is told when the form is gone.
 */
export function mountForm(root, client, spec) {
  const [body, foot] = [h("div", { class: "rc-form-body" }), h("div", { class: "rc-form-foot" })];
  const element = h(
    "form",
    { class: "recamara rc-form", novalidate: true, onsubmit, onkeydown, onbeforeinput },
    body,
    foot,
  );
  const [draft, sender] = [new FormState(edited, spec.initial), new Sender(client, redraw)];
  const stop = client.on("state", redraw);
  const kept = spec.subject ? keep(client, spec.subject, draft, spec.texts) : NOT_KEPT;
  /** Whether the form is asking before it drops what is typed. */
  let asking = false;

  function edited() {
    sender.clear();
    redraw();
  }

  function redraw() {
    spec.follow?.(draft);
    const remark = sender.remark();
    draft.remarks = [...(remark ? [remark] : []), ...(spec.warnings?.() ?? [])];
    patch(
      body,
      drawing(() => spec.body(draft, finish)),
    );
    element.setAttribute("aria-busy", String(sender.busy));
    const notice = !body.querySelector(".rc-problem") && sender.notice();
    patch(foot, kept.notice(), notice, asking ? questionView(answer) : buttonsView());
  }

  function buttonsView() {
    return h(
      "div",
      { class: "rc-form-buttons", key: "buttons" },
      drawing(() => spec.others?.(draft, finish)),
      h("button", { class: "rc-quiet", "data-do": "cancel", onclick: leave }, t("common.cancel")),
      h("button", { class: spec.danger ? "rc-danger" : "rc-primary", type: "submit" }, spec.action),
    );
  }

  /** @param {Send<Fields>} send */
  async function finish(send) {
    if (sender.busy) return;
    await sender.attempt(async (remedy) => {
      await send(draft, remedy);
      close(true);
    });
    const problem = body.querySelector(".rc-problem");
    if (problem) reveal(problem.parentElement?.querySelector("input, select, textarea") ?? problem);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    // A window of Foundry's that listens for forms would take this one for its own.
    event.stopPropagation();
    if (!asking) void finish(spec.send);
  }

  /**
   * The form closes when its answer comes, which takes long on a dropped link, and would take any later typing with it.
   * @param {Event} event
   */
  function onbeforeinput(event) {
    if (sender.busy) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { key, target, defaultPrevented } = event;
    const inBox = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (!spec.laborious || key !== "Enter" || defaultPrevented || !inBox) return;
    event.preventDefault();
    const boxes = [...element.querySelectorAll("input, select, textarea, [type=submit]")].filter((box) =>
      box.checkVisibility(),
    );
    /** @type {HTMLElement | undefined} */ (boxes[boxes.indexOf(target) + 1])?.focus();
  }

  function leave() {
    if (!spec.laborious || !draft.touched) return close(false);
    asking = true;
    redraw();
    reveal(foot.querySelector("[data-do=keep]"));
  }

  /** @param {boolean} discard */
  function answer(discard) {
    if (discard) return close(false);
    asking = false;
    redraw();
    /** @type {HTMLElement} */ (foot.querySelector("[type=submit]")).focus();
  }

  /** @param {boolean} sent */
  function close(sent) {
    kept.discard();
    destroy();
    spec.onclose(sent);
  }

  function destroy() {
    kept.release();
    stop();
    element.remove();
  }

  root.append(element);
  redraw();
  return { element, draft, redraw, finish, leave, destroy };
}

/** @param {(discard: boolean) => void} answer */
function questionView(answer) {
  return h(
    "div",
    { class: "rc-form-buttons", key: "question", role: "alert" },
    h("p", null, t("form.discard_question")),
    h("button", { class: "rc-danger", "data-do": "discard", onclick: () => answer(true) }, t("form.discard")),
    h("button", { class: "rc-primary", "data-do": "keep", onclick: () => answer(false) }, t("form.keep")),
  );
}

/**
 * Open the folds around a control, and put the focus in it.
 * @param {Element | null | undefined} control
 */
export function reveal(control) {
  if (!(control instanceof HTMLElement)) return;
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}
