/** The GM's clock: moving it on, letting people rest, and giving it a date. */

import { h, patch } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { clockText, duration, storyTime, t } from "../../kit/i18n.mjs";
import { mountRest } from "./rest.mjs";

/**
 * @typedef {import("../../kit/client/client.mjs").Client & {state: Wire.StateView, rulebook: Wire.RulebookResult}} Seated
 * @typedef {(root: Element, client: Seated, onclose: (sent: boolean) => unknown) => ReturnType<typeof mountForm>} Page
 */

const STEPS = [1, 10, 60, 8 * 60, 24 * 60];
const UNITS = Object.entries({ days: 24 * 60, hours: 60, minutes: 1 });

/** @type {Record<string, Page>} */
const PAGES = { advance: mountAdvance, rest: mountRest, date: mountDate };

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} connected
 * @param {{onclose: (sent: boolean) => unknown}} options
 */
export function mountClock(root, connected, { onclose }) {
  const client = /** @type {Seated} */ (connected);
  const head = root.appendChild(h("div", { class: "recamara rc-clock" }));
  let current = "advance";
  let form = PAGES[current](root, client, onclose);

  /** @param {string} page */
  function turnTo(page) {
    form.destroy();
    current = page;
    form = PAGES[page](root, client, onclose);
    redraw();
  }

  function redraw() {
    const button = (/** @type {string} */ page) =>
      h(
        "button",
        { "data-page": page, "aria-pressed": page === current, onclick: () => turnTo(page) },
        t(`clock.page.${page}`),
      );
    patch(
      head,
      h("p", { class: "rc-clock-face" }, clockText(client.state.clock, client.state.settings.calendar)),
      h("div", { class: "rc-clock-pages" }, Object.keys(PAGES).map(button)),
    );
  }

  const stop = client.on("state", redraw);
  redraw();
  return {
    leave: () => form.leave(),
    destroy() {
      stop();
      form.destroy();
    },
  };
}

/** @type {Page} */
function mountAdvance(root, client, onclose) {
  const most = bounds(client.rulebook, "advance_clock.minutes").max ?? Infinity;
  const advance = (/** @type {number} */ minutes) => client.send({ type: "advance_clock", minutes });
  const step = (/** @type {number} */ minutes) =>
    h(
      "button",
      { "data-minutes": minutes, onclick: () => form.finish(() => advance(minutes)) },
      `+${duration(minutes)}`,
    );
  const form = mountForm(root, client, {
    body: (draft) => [
      h("div", { class: "rc-clock-leaps" }, STEPS.map(step)),
      h(
        "div",
        { class: "rc-clock-units" },
        UNITS.map(([unit]) => draft.numberField(unit, t(`field.${unit}`))),
      ),
      client.rulebook.features.includes("wound_clock") && h("p", { class: "rc-hint" }, t("clock.stops")),
    ],
    action: t("clock.advance"),
    send(draft) {
      const parts = UNITS.map(
        ([unit, size]) => size * (draft.number(unit, { min: 0, max: Math.floor(most / size), whole: size === 1 }) ?? 0),
      );
      return advance(Math.round(parts.reduce((sum, part) => sum + part)) || draft.refuse("minutes", "blank"));
    },
    onclose,
  });
  return form;
}

/** @type {Page} */
function mountDate(root, client, onclose) {
  const { calendar = null } = client.state.settings;
  const [date, time] = storyTime(client.state.clock, calendar).toISOString().split("T");
  const dropDate = () => form.finish(() => client.send({ type: "set_date", date: null }));
  const form = mountForm(root, client, {
    initial: { date: calendar === null ? "" : date, minute: time.slice(0, 5) },
    body: (draft) => [
      h(
        "div",
        { class: "rc-fields" },
        draft.field("date", t("field.date"), { type: "date", max: "9999-12-31" }),
        draft.field("minute", t("field.minute"), { type: "time" }),
      ),
      h("p", { class: "rc-hint" }, t("clock.date_hint")),
    ],
    others: () =>
      calendar !== null &&
      h("button", { class: "rc-quiet", "data-do": "drop_date", onclick: dropDate }, t("clock.drop_date")),
    action: t("clock.set_date"),
    send(draft) {
      const [hours, minutes] = draft.required("minute").split(":").map(Number);
      return client.send({ type: "set_date", date: draft.required("date"), minute: hours * 60 + minutes });
    },
    onclose,
  });
  return form;
}
