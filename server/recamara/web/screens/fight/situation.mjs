/** Setting cover, posture and a vehicle's speed, for one character or for several at once. */

import { activeCast } from "../../kit/client/state.mjs";
import { h, svg } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { fewEnough } from "../../kit/forms/limits.mjs";
import { signed, t, term } from "../../kit/i18n.mjs";
import { situationName } from "../status/status.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<Record<"also" | `line_${string}`, string[]>>} Draft
 */

/** @typedef {[line: string, presets: Wire.Preset[]]} Line */

/**
 * Cover, then posture, then the vehicle.
 * @param {Wire.RulebookResult} rulebook
 * @returns {Line[]}
 */
function situationLines({ presets }) {
  const staying = presets.filter(({ situation }) => situation);
  return [...Map.groupBy(staying, ({ line }) => line)].sort(([, [a]], [, [b]]) =>
    String(a.situation).localeCompare(String(b.situation)),
  );
}

/**
 * Whether the viewer has a situation to set for this character.
 * @type {(character: Wire.CharacterView, rulebook: Wire.RulebookResult) => boolean}
 */
export function maySituate({ rights, condition }, { presets }) {
  return Boolean(rights) && condition !== "dead" && presets.some(({ situation }) => situation);
}

/**
 * The shield that opens the form.
 * @param {Wire.CharacterView} character
 * @param {() => void} onclick
 * @param {string} [label]
 */
export function situationButton({ name }, onclick, label) {
  const title = t("situation.of", { name });
  const shield = svg("path", { d: "M8 1.5l5.5 2v4c0 3.5-2.5 5.8-5.5 7-3-1.2-5.5-3.5-5.5-7v-4z" });
  return h(
    "button",
    { class: ["rc-shield", "rc-small", !label && "rc-quiet"], "data-do": "situation", title, onclick },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, shield),
    label ?? h("span", { class: "rc-sr" }, title),
  );
}

/**
 * Only the lines that the user touches are sent, so a car can speed up without its passengers leaving their cover.
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {object} options
 * @param {string} options.character
 * @param {string[]} [options.also] Ticked from the start.
 * @param {(sent: boolean) => unknown} options.onclose
 */
export function mountSituation(root, client, { character, also = [], onclose }) {
  const rulebook = /** @type {Wire.RulebookResult} */ (client.rulebook);
  const lines = situationLines(rulebook);
  const table = () => /** @type {Wire.StateView} */ (client.state);
  const held = (/** @type {string} */ id) => table().characters[id]?.situation ?? [];
  /** @type {(draft: Draft, line: Line) => string[]} */
  const picked = (draft, [line, presets]) =>
    draft.list(
      `line_${line}`,
      presets.map(({ id }) => [id, id]),
      held(character),
    );
  const touched = (/** @type {Draft} */ draft) => lines.filter(([line]) => draft.has(`line_${line}`));

  /** Those whom the viewer plays, the fighters first. */
  function company() {
    const fighting = new Set(table().encounter?.order);
    return activeCast(table())
      .filter(({ id, rights, condition }) => id !== character && rights && condition !== "dead")
      .sort((a, b) => Number(fighting.has(b.id)) - Number(fighting.has(a.id)));
  }

  /**
   * When nothing but the speed changes, those who were going at the same one are probably in the same vehicle.
   * @param {Draft} draft
   */
  function passengers(draft) {
    const changed = touched(draft).flatMap(([, presets]) => presets);
    const speed = changed.find(({ id }) => held(character).includes(id));
    if (!speed || changed.some(({ situation }) => situation !== "vehicle")) return [];
    return company().flatMap(({ id }) => (held(id).includes(speed.id) ? id : []));
  }

  /** @param {Draft} draft */
  function body(draft) {
    const boxes = company().map(({ id, name }) => draft.tickBox("also", id, name));
    return [
      lines.map((line) => lineView(draft, rulebook, line, picked(draft, line))),
      boxes.length > 0 &&
        draft.group("also", t("situation.also"), h("div", { class: "rc-boxes" }, boxes), hintView(t("situation.hint"))),
    ];
  }

  return mountForm(root, client, {
    follow: (draft) => draft.startFrom({ also: also.length > 0 ? also : passengers(draft) }),
    body,
    action: t("situation.apply"),
    send(draft) {
      const sent = touched(draft).length > 0 ? touched(draft) : lines;
      const ticked = company().flatMap(({ id }) => (draft.ticked("also").includes(id) ? id : []));
      return client.send({
        type: "set_situation",
        character,
        presets: sent.flatMap((line) => picked(draft, line)),
        also: fewEnough(ticked, rulebook, "set_situation.also"),
        lines: sent.map(([line]) => line),
      });
    },
    onclose,
  });
}

/** @type {(draft: Draft, rulebook: Wire.RulebookResult, line: Line, picked: string[]) => HTMLElement} */
function lineView(draft, rulebook, [line, presets], picked) {
  /** @type {(id: string, pressed: boolean, next: string[], ...label: Child[]) => HTMLElement} */
  const button = (id, pressed, next, ...label) =>
    h(
      "button",
      { key: id, "data-preset": id, "aria-pressed": pressed, onclick: () => draft.set(`line_${line}`, next) },
      label,
    );
  const option = (/** @type {Wire.Preset} */ { id, value, stacks }) => {
    const others = picked.filter((each) => each !== id);
    const next = !stacks ? [id] : picked.includes(id) ? others : [...others, id];
    return button(id, picked.includes(id), next, situationName(id, rulebook), h("small", null, signed(value)));
  };
  const none = button(`no_${line}`, picked.length === 0, [], t("situation.none"));
  const legend = term("situation_kind", presets[0].situation ?? line);
  return draft.group(line, legend, h("div", { class: "rc-situations" }, none, presets.map(option)));
}
