/** The GM's clock: moving it on, letting people rest, and giving it a date. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { activeCast } from "../../kit/client/state.mjs";
import { h, patch } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { bounds, fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { clockText, duration, listText, percent, storyTime, t, term } from "../../kit/i18n.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<RestFields>} Draft
 * @typedef {Pick<Wire.Rest, "days" | "healing" | "characters" | "reload">} RestFields
 *
 * @typedef {Client & {state: Wire.StateView, rulebook: Wire.RulebookResult}} Seated
 * @typedef {(root: Element, client: Seated, onclose: (sent: boolean) => unknown) => import("../../kit/forms/form.mjs").Mounted} Page
 */

const STEPS = [1, 10, 60, 8 * 60, 24 * 60];
const UNITS = /** @type {const} */ ([
  ["days", 24 * 60],
  ["hours", 60],
  ["minutes", 1],
]);

/** @type {Record<string, Page>} */
const PAGES = { advance: mountAdvance, rest: mountRest, date: mountDate };

/**
 * @param {Element} root
 * @param {Client} connected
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
  /** @type {(minutes: number, finish: import("../../kit/forms/form.mjs").Finish) => HTMLElement} */
  const step = (minutes, finish) =>
    h("button", { "data-minutes": minutes, onclick: () => finish(() => advance(minutes)) }, `+${duration(minutes)}`);
  return mountForm(root, client, {
    initial: { days: "", hours: "", minutes: "" },
    body: (draft, finish) => [
      h(
        "div",
        { class: "rc-clock-leaps" },
        STEPS.map((minutes) => step(minutes, finish)),
      ),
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
}

/** @type {Page} */
function mountDate(root, client, onclose) {
  const { calendar = null } = client.state.settings;
  const [date, time] = storyTime(client.state.clock, calendar).toISOString().split("T");
  const dropDate = () => client.send({ type: "set_date", date: null });
  return mountForm(root, client, {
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
    others: (_, finish) =>
      calendar !== null &&
      h("button", { class: "rc-quiet", "data-do": "drop_date", onclick: () => finish(dropDate) }, t("clock.drop_date")),
    action: t("clock.set_date"),
    send(draft) {
      const [hours, minutes] = draft.required("minute").split(":").map(Number);
      return client.send({ type: "set_date", date: draft.required("date"), minute: hours * 60 + minutes });
    },
    onclose,
  });
}

/**
 * Days of rest, with who would die meanwhile shown first.
 * @type {Page}
 */
function mountRest(root, client, onclose) {
  /** @type {{key: string, state: Wire.StateView, answer: Promise<Wire.PreviewRestResult>, atRisk?: Wire.AtRisk[]} | null} */
  let preview = null;

  /** @param {Draft} draft */
  const daysOf = (draft) => draft.whole("days", bounds(client.rulebook, "rest.days")) ?? draft.refuse("days", "blank");

  /**
   * A formula that cannot be read yet heals nothing.
   * @param {Omit<Wire.PreviewRest, "type">} query
   */
  const ask = (query) =>
    client.ask({ type: "preview_rest", ...query }).catch((error) => {
      if (error.field !== "healing") throw error;
      return client.ask({ type: "preview_rest", days: query.days });
    });

  /** @param {Draft} draft */
  function previewOf(draft) {
    const characters = fewEnough(draft.ticked("characters"), client.rulebook, "rest.characters");
    const query = { days: daysOf(draft), characters, healing: draft.text("healing").trim() || undefined };
    const key = JSON.stringify(query);
    if (preview?.key === key && preview.state === client.state) return preview;
    /** @type {NonNullable<typeof preview>} */
    const asked = { key, state: client.state, answer: ask(query) };
    const show = (/** @type {Wire.PreviewRestResult} */ { at_risk }) => {
      asked.atRisk = at_risk;
      form.redraw();
    };
    // A failure is shown when the form is sent, which waits for the same answer.
    asked.answer.then(show, () => null);
    preview = asked;
    return asked;
  }

  /** @param {Draft} draft */
  function risksView(draft) {
    try {
      const { atRisk } = previewOf(draft);
      if (!atRisk?.length) return atRisk && h("p", { class: "rc-notice rc-good", role: "status" }, t("rest.safe"));
      return h("ul", { class: "rc-notice rc-bad rc-rest-risks", "aria-live": "polite" }, atRisk.map(riskView));
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  /** @param {Wire.AtRisk} risk */
  function riskView({ character, peril, chance }) {
    const facts = {
      name: client.state.characters[character]?.name,
      peril: term("peril", peril),
      chance: percent(chance),
    };
    return h("li", { "data-character": character }, t(chance === 1 ? "rest.dies" : "rest.may_die", facts));
  }

  /**
   * The guns that those who rest know to be empty.
   * @param {Draft} draft
   */
  function emptyGuns(draft) {
    return activeCast(client.state)
      .filter(({ id }) => draft.ticked("characters").includes(id))
      .flatMap(({ name, weapons = [] }) =>
        weapons
          .filter(({ ammo, dropped }) => !dropped && (ammo?.status === "empty" || ammo?.status === "out"))
          .map((weapon) => t("rest.gun", { weapon: weapon.name, name })),
      );
  }

  const living = () => activeCast(client.state).filter(({ condition }) => condition !== "dead");
  const played = () => living().flatMap(({ id, owners }) => (owners.length > 0 ? id : []));

  /** @param {Draft} draft */
  function body(draft) {
    const offered = living().filter(({ owners, hp = 0, max_hp = 0 }) => owners.length > 0 || hp < max_hp);
    const guns = emptyGuns(draft);
    const box = (/** @type {Wire.CharacterView} */ { id, name, hp, max_hp }) =>
      draft.tickBox("characters", id, [name, h("span", { class: "rc-hint" }, ` ${hp}/${max_hp}`)]);
    return [
      h(
        "div",
        { class: "rc-fields" },
        draft.numberField("days", t("field.days")),
        draft.field("healing", t("rest.healing"), {
          placeholder: "1d4",
          ...textLimit(client.rulebook, "rest.healing"),
        }),
      ),
      h("p", { class: "rc-hint" }, t("rest.hint")),
      draft.group("characters", t("rest.who"), h("div", { class: "rc-boxes" }, offered.map(box))),
      guns.length > 0 && draft.checkbox("reload", t("rest.reload", { guns: listText(guns) })),
      risksView(draft),
    ];
  }

  /** @type {import("../../kit/forms/form.mjs").Send<RestFields>} */
  async function send(draft, remedy) {
    const characters = fewEnough(draft.ticked("characters"), client.rulebook, "rest.characters");
    if (characters.length === 0) draft.refuse("characters", "none_picked");
    const [days, healing] = [daysOf(draft), draft.required("healing")];
    const { atRisk: seen, answer } = previewOf(draft);
    await answer.catch((error) => {
      preview = null;
      throw error;
    });
    // Someone who was quicker than the answer has not been shown it yet.
    if (!seen && previewOf(draft).atRisk?.length !== 0) throw new Refusal("lives_at_risk");
    const reload = draft.flag("reload") && emptyGuns(draft).length > 0;
    return client.send({ type: "rest", characters, days, healing, reload, ...remedy });
  }

  const form = mountForm(root, client, {
    follow: (draft) => draft.startFrom({ days: 1, reload: true, characters: played() }),
    body,
    send,
    action: t("rest.action"),
    onclose,
  });
  return form;
}
