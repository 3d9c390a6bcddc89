/** The table's dice against fair ones, and each gun's chance of running dry. The server works out every figure. */

import { h, patch } from "../../kit/dom.mjs";
import { percent, refusalText, term } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";
import { folder, viewHead } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */
/** @typedef {{holder: Wire.CharacterView, gun: Wire.WeaponView, chances: number[]}} Gun */

const MOST_NAMED = 12;
const SHOTS = 10;
const REFRESH_MS = 1_000;

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
export function mountCharts(root, connection) {
  /** @type {{dice?: Wire.DiceStatsResult, forecast?: Wire.ForecastResult, error?: unknown}} */
  let figures = {};
  let stale = true;
  let resting = false;
  // There may be nothing in it to tab to, and the keyboard must still scroll it.
  Object.assign(root, { tabIndex: 0, role: "group", ariaLabel: say("views.charts") });
  for (const change of /** @type {const} */ (["entry", "welcome"])) {
    connection.client.on(change, () => {
      stale = true;
      if (!root.hidden) connection.redraw();
    });
  }

  async function refresh() {
    [stale, resting] = [false, true];
    figures = await Promise.all([
      connection.ask({ type: "dice_stats" }),
      connection.ask({ type: "forecast", shots: SHOTS }),
    ]).then(
      ([dice, forecast]) => ({ dice, forecast }),
      (error) => ({ ...figures, error }),
    );
    connection.redraw();
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
    resting = false;
    connection.redraw();
  }

  return () => {
    if (stale && !resting) refresh();
    const { dice, forecast, error } = figures;
    patch(
      root,
      viewHead("charts"),
      !!error && h("p", { class: "rc-notice rc-bad" }, refusalText(error)),
      dice && folder(say("charts.dice"), diceChart(connection.rulebook, dice)),
      forecast && folder(say("charts.guns"), gunCharts(connection.state, forecast)),
    );
  };
}

/**
 * One column of a chart. Heights run from 0 to 1.
 * @param {{label: string | number, figure: string | number, spoken: string, height: number, mark?: number}} column
 */
function bar({ label, figure, spoken, height, mark }) {
  return h(
    "li",
    { title: spoken, vars: { "--height": height, "--mark": mark ?? 0 } },
    h("span", { class: "rc-sr" }, spoken),
    h("span", { class: "figure", "aria-hidden": true }, figure),
    h("span", { class: ["bar", mark !== undefined && "marked"] }),
    h("span", { class: "axis", "aria-hidden": true }, label),
  );
}

/**
 * @param {Wire.RulebookResult} rulebook
 * @param {Wire.DiceStatsResult} dice
 */
function diceChart(rulebook, { rolls, bins }) {
  if (!rolls) return h("p", { class: "nothing" }, say("charts.no_rolls"));
  const tallest = Math.max(...bins.flatMap(({ count, expected }) => [count, expected]));
  const column = (/** @type {Wire.Bin} */ { low, high, count, expected }) => {
    const label = low === high ? low : `${low}–${high}`;
    const spoken = say("charts.bin", { label, count, expected });
    return bar({ label, figure: count, spoken, height: count / tallest, mark: expected / tallest });
  };
  return [
    h(
      "div",
      { class: "legend" },
      h("p", { class: "hint grow" }, term("hint", "dice", rulebook), " ", say("charts.rolls", { count: rolls })),
      h("span", { class: "key-rolled" }, say("charts.rolled")),
      h("span", { class: "key-expected" }, say("charts.expected")),
    ),
    h("ol", { class: ["bars", "dice", bins.length > 12 && "crowded"] }, bins.map(column)),
  ];
}

/**
 * One curve for all the guns that share it, the emptiest first. The dead fire no more.
 * @param {Wire.StateView} state
 * @param {Wire.ForecastResult} forecast
 */
function gunCharts({ characters }, forecast) {
  const guns = forecast.guns.flatMap(({ character, weapon, dry_by }) => {
    const holder = characters[character];
    const gun = holder?.weapons?.find(({ id }) => id === weapon);
    return gun && holder.condition !== "dead" && !holder.put_away ? { holder, gun, chances: dry_by } : [];
  });
  const total = (/** @type {Gun[]} */ [{ chances }]) => chances.reduce((sum, chance) => sum + chance);
  const alike = [...Map.groupBy(guns, ({ chances }) => chances.join()).values()].sort((a, b) => total(b) - total(a));
  return [
    h("p", { class: "hint" }, say(guns.length ? "charts.guns_hint" : "charts.no_guns")),
    h("ul", { class: "forecasts" }, alike.map(gunChart)),
  ];
}

/** @param {Gun[]} guns */
function gunChart(guns) {
  const [{ gun, chances }] = guns;
  const { needed = 0, marks = 0, dry } = gun.ammo?.counter ?? {};
  const column = (/** @type {number} */ chance, /** @type {number} */ index) => {
    const spoken = say("charts.dry_by", { count: index + 1, chance: percent(chance) });
    return bar({ label: index + 1, figure: Math.round(chance * 100), spoken, height: chance });
  };
  const names = guns.slice(0, MOST_NAMED).map((each) => tag(`${each.holder.name} · ${each.gun.name}`));
  return h(
    "li",
    { key: chances.join() },
    h("h4", null, dry ? say("charts.dry") : say("charts.marks_left", { count: Math.max(1, needed - marks) })),
    !dry && h("ol", { class: "bars" }, chances.map(column)),
    h(
      "div",
      { class: "tags" },
      names,
      guns.length > MOST_NAMED && say("charts.others", { count: guns.length - MOST_NAMED }),
    ),
  );
}
