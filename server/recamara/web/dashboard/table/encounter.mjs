/** The GM's running of an encounter: who is in it, in what order, and whose turn it is. */

import { h, patch } from "../../kit/dom.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { hiddenElsewhere } from "../../screens/casebook/folders.mjs";
import { openDialog, showForm } from "../shell/dialogs.mjs";
import { icon, iconButton } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<{characters: string[], surprised: string[], reveal: boolean}>} Draft
 */

/** @param {Connection} connection */
export function encounterBar(connection) {
  const { encounter } = connection.state;
  if (!encounter) {
    const start = {
      class: "rc-primary",
      "data-open": "start_encounter",
      onclick: () => openLineUp(connection),
    };
    return h(
      "div",
      { class: "pane-head" },
      h("h2", null, say("panes.cast")),
      connection.isGm && h("button", start, say("encounter.start")),
    );
  }

  const { round, current } = encounter;
  /** @param {"next_turn" | "previous_turn"} type */
  const step = (type) => connection.run({ type, round, current });
  return h(
    "div",
    { class: "pane-head turn" },
    h("p", { class: "round" }, h("span", null, say("encounter.round")), " ", h("strong", null, round)),
    h("h2", null, current ? say("encounter.turn_of", { name: connection.nameOf(current) }) : say("encounter.no_turn")),
    connection.isGm &&
      h(
        "div",
        { class: "turn-controls" },
        iconButton("left", say("encounter.previous"), () => step("previous_turn"), { "data-do": "previous_turn" }),
        h(
          "button",
          { class: "rc-primary", "data-do": "next_turn", onclick: () => step("next_turn") },
          say("encounter.next"),
          icon("right"),
        ),
        h(
          "button",
          { class: "rc-quiet order", "data-open": "order", onclick: () => openOrder(connection) },
          say("encounter.order"),
        ),
      ),
  );
}

/**
 * Pick who starts the encounter or, if one is running, who joins it.
 * @param {Connection} connection
 */
export function openLineUp(connection) {
  const joining = !!connection.state.encounter;
  const title = say(joining ? "encounter.join" : "encounter.start");
  const candidates = () =>
    connection.characters.filter(
      ({ id, condition }) => condition !== "dead" && !connection.state.encounter?.order.includes(id),
    );
  /** @param {Draft} draft */
  const picked = (draft) => candidates().filter(({ id }) => draft.ticked("characters").includes(id));

  /** @param {Draft} draft */
  function pickAll(draft) {
    const [away, ticked] = [hiddenElsewhere(connection.state), draft.ticked("characters")];
    const on = candidates().some(({ id }) => !away.has(id) && !ticked.includes(id));
    draft.set("characters", new Map(candidates().map(({ id }) => [id, on && (!away.has(id) || ticked.includes(id))])));
  }

  /** @param {Draft} draft */
  function lineUpView(draft) {
    const away = hiddenElsewhere(connection.state);
    const list = (/** @type {Wire.CharacterView[]} */ people) =>
      h(
        "ul",
        { class: "line-up" },
        people.map((character) => candidateRow(draft, character)),
      );
    const elsewhere = candidates().filter(({ id }) => away.has(id));
    const label = say("encounter.elsewhere", { count: elsewhere.length });
    const active = picked(draft).flatMap(({ id, name }) => (away.has(id) ? name : []));
    return [
      list(candidates().filter(({ id }) => !away.has(id))),
      elsewhere.length > 0 && foldView("elsewhere", label, list(elsewhere), { active }),
    ];
  }

  showForm(connection, {
    title,
    initial: { characters: candidates().flatMap(({ id, hidden }) => (joining || hidden ? [] : id)), reveal: true },
    body: (/** @type {Draft} */ draft) => [
      h("p", { class: "hint" }, say(candidates().length ? "encounter.hint" : "encounter.nobody_left")),
      lineUpView(draft),
      draft.remarksView("characters"),
      candidates().some(({ hidden }) => hidden) && draft.checkbox("reveal", say("encounter.reveal")),
    ],
    others: (draft) =>
      h(
        "button",
        { class: "rc-quiet", "data-do": "pick_all", onclick: () => pickAll(draft) },
        say("encounter.everyone"),
      ),
    action: title,
    send(draft, remedy) {
      const characters = picked(draft).map(({ id }) => id);
      if (!characters.length) draft.refuse("characters", "none_picked");
      return connection.send({
        type: joining ? "join_encounter" : "start_encounter",
        characters,
        surprised: characters.filter((id) => draft.ticked("surprised").includes(id)),
        reveal: picked(draft).flatMap(({ id, hidden }) => (hidden && draft.flag("reveal") ? id : [])),
        ...remedy,
      });
    },
  });
}

/**
 * Only someone who fights can be surprised, so ticking that box brings them in.
 * @param {Draft} draft
 * @param {Wire.CharacterView} character
 */
function candidateRow(draft, { id, name, hidden }) {
  const surprised = draft.ticked("characters").includes(id) && draft.ticked("surprised").includes(id);
  const onchange = () => {
    draft.tick("surprised", id, !surprised);
    draft.tick("characters", id, true);
  };
  const label = say("encounter.surprised");
  return h(
    "li",
    { key: id },
    draft.tickBox("characters", id, [name, " ", hidden && h("small", null, say("encounter.hidden"))]),
    draft.tickBox("surprised", id, label, { "aria-label": `${label}: ${name}`, ".checked": surprised, onchange }),
  );
}

/** @param {Connection} connection */
function openOrder(connection) {
  const root = h("div", { class: "dialog-form" });
  const sender = new Sender(connection.client, connection.redraw);
  // A second move made before the first is answered would start from the old order.
  const give = (/** @type {Wire.AnyCommand} */ command) => sender.busy || sender.run(() => command);

  /**
   * @param {string} id
   * @param {number} place
   * @param {string[]} order
   */
  function row(id, place, order) {
    const name = connection.nameOf(id);
    /** @param {"up" | "down"} way */
    const mover = (way) => {
      const to = place + (way === "up" ? -1 : 1);
      const stuck = to < 0 || to >= order.length;
      const move = () =>
        stuck || give({ type: "reorder_encounter", order: order.toSpliced(place, 1).toSpliced(to, 0, id) });
      return iconButton(way, say(`encounter.${way}`, { name }), move, { "aria-disabled": stuck, "data-repeat": true });
    };
    const leave = () => give({ type: "leave_encounter", character: id });
    return h(
      "li",
      { key: id, "aria-current": id === connection.state.encounter?.current ? "step" : null },
      h("span", { class: "grow" }, `${place + 1}. ${name}`),
      mover("up"),
      mover("down"),
      iconButton("close", say("encounter.leave", { name }), leave),
    );
  }

  function draw() {
    const { encounter } = connection.state;
    if (!encounter) return root.closest("dialog")?.close();
    const end = () => give({ type: "end_encounter" });
    patch(
      root,
      h("div", { class: "dialog-body" }, h("ol", { class: "line-up" }, encounter.order.map(row))),
      h(
        "div",
        { class: "dialog-foot" },
        sender.notice(),
        h("button", { "data-open": "join_encounter", onclick: () => openLineUp(connection) }, say("encounter.join")),
        h("button", { class: "rc-danger", "data-do": "end_encounter", onclick: end }, say("encounter.end")),
      ),
    );
  }

  const stop = connection.watch(draw);
  openDialog(say("encounter.manage"), root).addEventListener("close", stop);
}
