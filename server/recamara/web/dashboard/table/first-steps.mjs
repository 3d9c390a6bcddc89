/** What an empty table shows its GM. */

import { h } from "../../kit/dom.mjs";
import { language, t, word } from "../../kit/i18n.mjs";
import { say } from "../shell/words.mjs";
import { foundrySteps } from "../views/foundry.mjs";
import { editSheet, openCaseImport, openImport, openSampleCase } from "../views/screens.mjs";
import { settingControl } from "../views/settings.mjs";

/**
 * @param {import("../shell/connection.mjs").Connection} connection
 * @returns {() => HTMLElement} Draws them as they now are.
 */
export function firstSteps(connection) {
  const whoCounts = settingControl(connection, "ammo_visibility");
  const extras = settingControl(connection, "extras");
  const foundry = foundrySteps(connection);
  /** A game that comes with no case may still have a cast. */
  function sample() {
    const { sample_case, samples } = connection.rulebook;
    const addCast = () => connection.run({ type: "add_samples", language: language() });
    if (sample_case)
      return { hint: say("first.case_hint"), label: t("case_file.sample"), onclick: () => openSampleCase(connection) };
    return samples ? { hint: say("first.sample_hint"), label: say("first.sample"), onclick: addCast } : null;
  }

  const cast = (offered = sample()) => [
    offered && h("p", { class: "hint" }, offered.hint),
    h(
      "div",
      { class: "rc-row" },
      offered && h("button", { class: "rc-primary", "data-do": "sample", onclick: offered.onclick }, offered.label),
      h("button", { "data-open": "import_case", onclick: () => openCaseImport(connection) }, t("case_file.title")),
      h("button", { "data-open": "new", onclick: () => editSheet(connection) }, say("first.write")),
      h("button", { "data-open": "import", onclick: () => openImport(connection) }, say("first.import")),
    ),
  ];

  /** Whether a count that the GM keeps is really a secret. */
  function surprise() {
    const { ammo_visibility, ammo_dice } = connection.state.settings;
    if (ammo_visibility !== "gm") return null;
    if (ammo_dice === "secret") return h("p", { class: "hint" }, say("first.count_secret"));
    const onclick = () => connection.run({ type: "configure", settings: { ammo_dice: "secret" } });
    return [
      h("p", { class: "hint" }, say("first.count_readable")),
      h("div", { class: "rc-row" }, h("button", { "data-do": "secret_pair", onclick }, say("first.secret_pair"))),
    ];
  }

  /** A game offers its extras from the start if it says where each comes from. */
  function rules() {
    const { rulebook, state } = connection;
    const all = rulebook.extras;
    if (!all.some((extra) => word(`extra_source.${extra}`, rulebook))) return null;
    const switchOn = {
      class: "rc-primary",
      "data-do": "all_extras",
      "aria-disabled": String(state.settings.extras?.length === all.length),
      onclick: () => connection.run({ type: "configure", settings: { extras: all } }),
    };
    return step(
      say("first.extras"),
      h("p", { class: "hint" }, say("first.extras_hint")),
      h("div", { class: "rc-row" }, h("button", switchOn, say("first.all_extras"))),
      extras(),
    );
  }

  return () =>
    h(
      "div",
      { class: "first-steps" },
      h("h2", null, say("first.title")),
      h(
        "ol",
        { class: "steps" },
        rules(),
        step(say("first.count"), h("p", { class: "hint" }, say("first.count_hint")), whoCounts(), surprise()),
        step(
          say("first.players"),
          h("p", { class: "hint" }, say("first.players_hint")),
          foundry(),
          h("a", { href: "#view=access" }, say("first.no_foundry")),
        ),
        step(say("first.cast"), cast()),
      ),
    );
}

/** @type {(title: string, ...children: import("../../kit/dom.mjs").Children) => HTMLElement} */
const step = (title, ...children) => h("li", null, h("h3", null, title), children);
