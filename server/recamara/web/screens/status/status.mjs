/** How a character is, at a glance: hit points, conditions, wounds, situation and ammunition. */

import { h } from "../../kit/dom.mjs";
import { duration, t, term, word } from "../../kit/i18n.mjs";
import { dots, tag } from "../../kit/widgets.mjs";
import { bodyFigure } from "./body.mjs";

/** @type {Record<Wire.CharacterView["condition"], import("../../kit/widgets.mjs").Tone>} */
export const CONDITION_TONES = { fine: "good", seriously_wounded: "warn", dying: "bad", down: "bad", dead: "bad" };

/** @param {{marks: number, needed: number, dry: boolean}} counter */
export function pips({ marks, needed, dry }) {
  const label = t("ammo.marks", { marks, needed });
  return h(
    "span",
    { class: ["rc-pips", dry && "rc-bad"], role: "img", "aria-label": label, title: label },
    dots(marks, needed),
  );
}

/**
 * Where wounds are told from blows, or harm has gone unnoticed, the bar shows that too.
 * @param {Wire.CharacterView} character
 * @param {import("../../kit/i18n.mjs").Words} rulebook
 */
export function hpBar({ hp, max_hp, condition, wounds }, rulebook) {
  if (hp === undefined || max_hp === undefined || condition === "dead") return null;
  const { located = [], wound_points = 0, true_hp } = wounds ?? {};
  const share = (/** @type {number} */ points) => `${Math.max(0, Math.min(100, (100 * points) / max_hp))}%`;
  const vars = {
    "--rc-fill": share(hp),
    "--rc-true": share(true_hp ?? hp),
    "--rc-unwounded": share(max_hp - wound_points),
  };
  const tallies = wound_points > 0 ? t("body.tallies", { blows: max_hp - hp, wounds: wound_points }) : null;
  return h(
    "div",
    { class: ["rc-hp", `rc-${CONDITION_TONES[condition] ?? "warn"}`] },
    located.length > 0 && bodyFigure(located, rulebook, "small"),
    h("span", { class: "rc-hp-bar", vars, title: tallies, role: tallies && "img" }),
    h("span", null, h("strong", null, hp), `/${max_hp} `, h("span", { class: "rc-muted" }, t("common.hp"))),
  );
}

/** @param {Wire.CharacterView} character */
export const isOut = ({ condition, wounds }) => ["down", "dead"].includes(condition) || Boolean(wounds?.unconscious);

/**
 * A character's gravest state, with the rest folded behind it. That they are hidden is always in sight.
 * @param {Wire.CharacterView} character
 * @param {{state: Wire.StateView, rulebook: import("../../kit/i18n.mjs").Words}} table
 */
export function statusTags(character, table) {
  const [gravest, ...rest] = statesOf(character, table).filter(Boolean);
  const count = rest.length;
  const more = h("span", { role: "img", "aria-label": t("state.more", { count }) }, `+${count}`);
  const folded = () =>
    h("details", { class: "rc-status" }, h("summary", null, gravest, more), h("div", { class: "rc-labels" }, rest));
  return [count > 0 ? folded() : gravest, character.hidden && tag(t("state.hidden"), "secret")].filter(Boolean);
}

/**
 * Everything out of the ordinary about a character, the gravest first.
 * @param {Wire.CharacterView} character
 * @param {Parameters<typeof statusTags>[1]} table
 */
function statesOf({ id, condition, alias, wounds, holds = [], aiming_at }, { state, rulebook }) {
  /** @type {Partial<Wire.WoundsView>} */
  const hurt = (condition !== "dead" && wounds) || {};
  const { needs_first_aid, dies_after_round, unconscious, wakes_at, penalised, luck_check_at, located, true_hp } = hurt;
  const name = (/** @type {string} */ other) => state.characters[other]?.name ?? t("common.someone");
  const until = (/** @type {number} */ minute) => duration(minute - state.clock);
  const peril = dies_after_round ? t("state.dies_after", { round: dies_after_round }) : t("state.needs_first_aid");
  const health = condition !== "fine" && tag(term("condition", condition), CONDITION_TONES[condition]);
  const fallen = CONDITION_TONES[condition] === "bad";
  const bleeding = located?.filter(({ bleeds_every }) => bleeds_every).length;
  // The game has no short word for an effect that another tag already says, such as being knocked out.
  const effects = [...new Set(located?.flatMap(({ effects = [] }) => effects))];
  return [
    needs_first_aid && tag(peril, "bad"),
    fallen && health,
    unconscious && tag(wakes_at ? t("state.wakes_in", { time: until(wakes_at) }) : t("state.unconscious"), "warn"),
    bleeding && tag(t("body.bleeding", { count: bleeding }), "bad"),
    !fallen && health,
    ...holds.map(({ manoeuvre, by }) => {
      const hold = term("hold", manoeuvre);
      return tag(by ? t("state.held_by", { hold, name: name(by) }) : hold, "warn");
    }),
    ...effects.flatMap((effect) => word(`wound_tag.${effect}`, rulebook) || []).map((text) => tag(text, "warn")),
    // A located wound has a tag of its own, which says what the penalty is.
    penalised && !located && tag(t("state.penalised"), "warn"),
    luck_check_at && tag(t("state.luck_check_in", { time: until(luck_check_at) })),
    typeof true_hp === "number" && tag(t("card.true_hp", { hp: true_hp }), "secret"),
    state.encounter?.surprised?.includes(id) && tag(t("state.surprised"), "warn"),
    aiming_at && tag(t("state.aiming", { name: name(aiming_at) })),
    alias && tag(t("state.alias", { alias }), "secret"),
  ];
}

/**
 * What the viewer knows of a weapon's ammunition.
 * @param {Wire.WeaponView} weapon
 */
export function ammoTags({ ammo, dropped, capacity }) {
  const { status, announced, rounds, counter } = ammo ?? {};
  const secretLast = counter?.last_magazine && !announced;
  return [
    counter && pips(counter),
    typeof rounds === "number" && tag(t("ammo.rounds", { rounds, capacity })),
    status && status !== "ready" && tag(term("ammo_status", status), "bad"),
    status === "ready" && counter?.dry && tag(t("ammo.dry_unnoticed"), "bad"),
    status !== "out" && announced && tag(t("ammo.last_magazine"), "warn"),
    status !== "out" && secretLast && tag(t("ammo.last_magazine_unannounced"), "secret"),
    dropped && tag(t("state.dropped"), "warn"),
  ].filter((each) => typeof each === "object" && each !== null);
}

/** @param {Wire.ActionsLeft} left */
export function actionsLeft({ total, complex }) {
  if (total === 0) return tag(t("state.no_actions"));
  return tag(t(complex > 0 ? "state.actions" : "state.simple_actions", { count: total }), "good");
}

/**
 * As it reads on a character: "Prone", where a shot's card says "Target prone".
 * @param {string} preset
 * @param {import("../../kit/i18n.mjs").Words | null} rulebook
 */
export function situationName(preset, rulebook) {
  return word(`situation.${preset}`, rulebook) || term("preset", preset, rulebook);
}

/**
 * @param {Wire.CharacterView} character
 * @param {Wire.RulebookResult} rulebook
 */
export function situationTags({ situation = [], condition }, rulebook) {
  return condition === "dead" ? [] : situation.map((preset) => tag(situationName(preset, rulebook), "situation"));
}
