/** The contests under way, each as a track along which the quarry moves. The GM rolls them here. */

import { h, patch } from "../../kit/dom.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { drawing } from "../../kit/forms/form-values.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { listText, t, traitName, word } from "../../kit/i18n.mjs";
import { faceView } from "../../kit/pictures/views.mjs";
import { foldView } from "../../kit/widgets.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {FormState<Record<typeof ONE_ROUND[number], string>>} Draft
 * @typedef {{state: Wire.StateView, rulebook: Wire.RulebookResult}} Table
 */

const ONE_ROUND = /** @type {const} */ (["modifier", "opponent_modifier", "roll", "opponent_roll"]);

/**
 * It is hidden while there are none.
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client One that has had its welcome.
 */
export function mountContests(root, client) {
  const element = root.appendChild(h("section", { class: "recamara rc-contests", "aria-label": t("contest.title") }));
  const table = /** @type {Table} */ (client);
  const sender = new Sender(client, redraw);
  /** @type {Map<string, Draft>} */
  const drafts = new Map();

  /** @param {Wire.ContestView} contest */
  function controlsView(contest) {
    const { id, character, opponent, winner } = contest;
    const draft = drafts.get(id) ?? new FormState(redraw);
    drafts.set(id, draft);
    const roll = () => sender.run(() => nextRound(id, draft, table), draft.holding(...ONE_ROUND));
    const end = () => sender.run(() => ({ type: "end_contest", contest: id }));
    const reveal = (/** @type {string} */ hidden) =>
      sender.run(() => ({ type: "edit_character", character: hidden, changes: { hidden: false } }));
    return [
      hiddenNotice(table.state, [character, opponent], reveal),
      h(
        "div",
        { class: "rc-row", key: "controls" },
        !winner && h("button", { class: "rc-primary", "data-do": "roll_contest", onclick: roll }, t("contest.roll")),
        h(
          "button",
          { class: "rc-quiet", key: "end", "data-do": "end_contest", onclick: end },
          t(winner ? "common.close" : "contest.call_off"),
        ),
      ),
      !winner && roundFields(contest, draft, table),
    ];
  }

  function redraw() {
    const contests = Object.values(client.state?.contests ?? {});
    const view = (/** @type {Wire.ContestView} */ contest) =>
      h(
        "article",
        { class: ["rc-contest", contest.winner && "rc-contest-won"], key: contest.id, "data-gap": contest.gap },
        trackView(contest, table),
        client.role === "gm" && controlsView(contest),
      );
    element.hidden = contests.length === 0;
    patch(
      element,
      drawing(() => contests.map(view)),
      sender.notice(),
    );
  }

  const stop = client.on("state", redraw);
  redraw();
  return {
    destroy() {
      stop();
      element.remove();
    },
  };
}

/** @type {(contest: Wire.ContestView, table: Table) => Child} */
function trackView({ character, trait, opponent, opponent_trait, gap, length, winner }, { state, rulebook }) {
  const names = { character: state.characters[character].name, target: state.characters[opponent].name };
  const sentence = winner ? `contest_ended.${winner === character ? "caught" : "escaped"}` : "contest_started";
  const standing = t("contest.gap", { gap, length });
  const traits = { trait: traitName(trait, rulebook), other: traitName(opponent_trait, rulebook) };
  return [
    h("h3", { "aria-live": "polite" }, t(`event.${sentence}`, names)),
    h(
      "div",
      { class: "rc-track", role: "img", "aria-label": standing, vars: { "--rc-at": String(gap / length) } },
      h("span", { class: "rc-runner" }, faceView(character)),
      h(
        "span",
        { class: "rc-lane" },
        Array.from({ length: length + 1 }, (_, step) =>
          h("span", { class: ["rc-stride", step < gap && "rc-covered"] }),
        ),
        h("span", { class: "rc-runner rc-quarry" }, faceView(opponent)),
      ),
    ),
    h(
      "p",
      { class: "rc-track-legend" },
      h("span", null, t("contest.caught")),
      h("span", null, t("contest.traits", traits)),
      h("span", null, t("contest.escapes")),
    ),
  ];
}

/** @type {(contest: Wire.ContestView, draft: Draft, table: Table) => Child} */
function roundFields({ character, opponent }, draft, { state, rulebook }) {
  /** @type {(who: string, modifier: "modifier" | "opponent_modifier", roll: "roll" | "opponent_roll") => Child} */
  const side = (who, modifier, roll) => {
    const { name } = state.characters[who];
    return h(
      "div",
      { class: "rc-fields" },
      draft.field(modifier, t("contest.modifier_of", { name }), { placeholder: "±0" }),
      draft.field(roll, t("panel.dice_of", { name }), { placeholder: word("hint.faces", rulebook) }),
    );
  };
  const fields = [side(character, "modifier", "roll"), side(opponent, "opponent_modifier", "opponent_roll")];
  return foldView("round", t("contest.this_round"), fields, {
    active: ONE_ROUND.map((name) => draft.text(name).trim()),
  });
}

/** @type {(contest: string, draft: Draft, table: Table) => Wire.RollContest} */
function nextRound(contest, draft, { rulebook }) {
  const limits = bounds(rulebook, "roll_contest.modifier");
  return {
    type: "roll_contest",
    contest,
    modifier: draft.whole("modifier", limits) ?? undefined,
    opponent_modifier: draft.whole("opponent_modifier", limits) ?? undefined,
    roll: draft.faces("roll", rulebook),
    opponent_roll: draft.faces("opponent_roll", rulebook),
  };
}

/**
 * Tells the GM that the players are getting none of it.
 * @type {(state: Wire.StateView, sides: string[], reveal?: (character: string) => unknown) => Child}
 */
export function hiddenNotice(state, sides, reveal) {
  const hidden = [...new Set(sides)].map((id) => state.characters[id]).filter((side) => side?.hidden);
  if (hidden.length === 0) return null;
  const button = (/** @type {Wire.CharacterView} */ { id, name }) =>
    h("button", { class: "rc-small", "data-do": "reveal", onclick: () => reveal?.(id) }, t("contest.reveal", { name }));
  return h(
    "div",
    { class: "rc-notice rc-secret rc-row", key: "hidden" },
    h("p", null, t("contest.hidden", { names: listText(hidden.map(({ name }) => name)) })),
    reveal && hidden.map(button),
  );
}
