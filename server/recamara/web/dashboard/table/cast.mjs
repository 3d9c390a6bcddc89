/** The cast at a glance: in turn order during an encounter, and a page at a time when there are many. */

import { h, patch } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { mountGenerate } from "../../screens/creation/approvals.mjs";
import { declaringView } from "../../screens/fight/combat.mjs";
import { showView } from "../shell/dialogs.mjs";
import { forgetLinkButton } from "../shell/preferences.mjs";
import { icon, iconButton, searchBox } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";
import { editSheet, openImport } from "../views/screens.mjs";
import { ALARMS, characterRow } from "./character-row.mjs";
import { encounterBar } from "./encounter.mjs";
import { firstSteps } from "./first-steps.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @typedef {object} Hand The character that the panel shows.
 * @property {() => string | null} selected
 * @property {(id: string) => void} select A phone also turns to the panel.
 * @property {() => import("../../screens/fight/targets.mjs").Target[]} targets Those whom they can attack.
 * @property {(id: string) => void} aimAt
 * @property {(() => void) | null} showKeys
 * @property {(id: string, gun: Wire.WeaponView) => void} showGun Goes to the count of one of their guns.
 */

/** @typedef {Pick<Wire.CaseView, "id" | "title">} Fold */

const PAGE = 20;
/** So many hidden people in no case bury nobody, and stay in view. */
const FEW = 4;

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {Hand} hand
 */
export function mountCast(root, connection, hand) {
  const filter = { name: "", alarm: "", page: 0 };
  const drawFirstSteps = firstSteps(connection);
  /** @type {Set<string>} The cases whose hidden people are on show. */
  const unfolded = new Set();
  /** @type {string | null | undefined} */
  let turn;

  /** @param {Partial<typeof filter>} change */
  function narrow(change) {
    Object.assign(filter, { page: 0 }, change);
    draw();
    root.querySelector(".roster")?.scrollTo(0, 0);
  }

  function draw() {
    const everyone = inTurnOrder(connection);
    // The first steps take the place of the panel, which is where a character in the making is approved.
    const making = Object.keys(connection.state.creations ?? {}).length > 0;
    if (connection.isGm && !everyone.length && !making) return patch(root, drawFirstSteps());
    const alarms = Object.entries(ALARMS)
      .map(([name, rings]) => ({ name, characters: everyone.filter(rings) }))
      .filter(({ characters }) => connection.isGm && characters.length);
    const alarm = alarms.find(({ name }) => name === filter.alarm);
    filter.alarm = alarm?.name ?? "";
    const found = (alarm?.characters ?? everyone).filter(
      ({ name }) => !filter.name || fold(name).includes(filter.name),
    );
    const folds = foldsOf(connection.state, alarm || filter.name ? [] : found);
    const filed = Map.groupBy(found, ({ id }) => folds.get(id));
    const matching = filed.get(undefined) ?? [];

    const current = connection.state.encounter?.current;
    const place = current === turn ? -1 : matching.findIndex(({ id }) => id === current);
    turn = current;
    // A new turn brings its character into view, unless someone is at work in the list.
    const follow = place >= 0 && !root.querySelector(".roster :focus-visible");
    if (follow) filter.page = Math.floor(place / PAGE);
    filter.page = Math.max(0, Math.min(filter.page, Math.ceil(matching.length / PAGE) - 1));
    const burial = burialButton(connection);
    const inHand = hand.selected();
    const targets = new Map(hand.targets().map((target) => [target.id, target]));
    const shown = matching.slice(filter.page * PAGE, (filter.page + 1) * PAGE);
    const lastPage = (filter.page + 1) * PAGE >= matching.length;
    const rows = (/** @type {Wire.CharacterView[]} */ characters) =>
      characters.map((each) => characterRow(connection, each, hand, each.id === inHand, targets.get(each.id)));

    patch(
      root,
      encounterBar(connection),
      declaringView(connection),
      h(
        "div",
        { class: "roster", role: "group", "aria-label": say("cast.list"), tabindex: 0 },
        h("ol", { class: [targets.size > 0 && "aiming"], vars: { "--rows": shown.length } }, rows(shown)),
        lastPage && [...filed].map(([under, people]) => under && caseFold(under, people.length, () => rows(people))),
        !found.length && h("p", { class: "nothing" }, say(everyone.length ? "cast.no_match" : "cast.empty")),
      ),
      (alarms.length > 0 || burial) && h("div", { class: "alarms" }, alarms.map(alarmButton), burial),
      (connection.isGm || everyone.length > PAGE) && foot(matching.length),
      !connection.isGm && h("div", { class: "pane-foot leave" }, forgetLinkButton(connection), keysButton()),
    );
    if (follow) root.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(under: Fold, count: number, rows: () => HTMLElement[]) => HTMLElement} */
  function caseFold({ id, title }, count, rows) {
    /** @param {{currentTarget: HTMLDetailsElement}} event */
    const ontoggle = ({ currentTarget: { open } }) => {
      if (open === unfolded.has(id)) return;
      if (open) unfolded.add(id);
      else unfolded.delete(id);
      draw();
    };
    return h(
      "details",
      { class: "filed", key: id, open: unfolded.has(id), ontoggle },
      h("summary", null, title, " ", h("small", null, say("cast.hidden", { count }))),
      unfolded.has(id) && h("ol", null, rows()),
    );
  }

  /** @param {{name: string, characters: unknown[]}} alarm */
  function alarmButton({ name, characters }) {
    const pressed = filter.alarm === name;
    return h(
      "button",
      {
        class: ["alarm", name],
        key: name,
        "aria-pressed": pressed,
        onclick: () => narrow({ alarm: pressed ? "" : name }),
      },
      say(`alarms.${name}`, { count: characters.length }),
    );
  }

  function keysButton() {
    return hand.showKeys && iconButton("keys", say("keys.title"), hand.showKeys, { "data-open": "keys" });
  }

  function generate() {
    showView(t("creation.generate"), (root, close) =>
      mountGenerate(root, connection.client, {
        onclose(character) {
          close();
          if (character) hand.select(character);
        },
      }),
    );
  }

  /** @param {number} total */
  function foot(total) {
    const { page } = filter;
    const last = Math.min(total, (page + 1) * PAGE);
    return h(
      "div",
      { class: "pane-foot" },
      connection.isGm && [
        h("button", { "data-open": "new", onclick: () => editSheet(connection) }, icon("plus"), say("cast.new")),
        h(
          "button",
          { class: "rc-quiet", "data-open": "import", onclick: () => openImport(connection) },
          say("import.open"),
        ),
        Boolean(connection.rulebook.professions.length) &&
          iconButton("die", t("creation.generate"), generate, { "data-open": "generate" }),
      ],
      searchBox(say("cast.find"), (name) => narrow({ name })),
      connection.isGm && keysButton(),
      total > PAGE &&
        h(
          "div",
          { class: "pager" },
          iconButton("left", say("cast.previous"), () => narrow({ page: page - 1 }), { "data-repeat": true }),
          say("cast.page", { first: page * PAGE + 1, last, total }),
          iconButton("right", say("cast.next"), () => narrow({ page: page + 1 }), { "data-repeat": true }),
        ),
    );
  }

  return draw;
}

/** @param {Connection} connection */
function burialButton(connection) {
  const dead = connection.characters.filter(({ condition }) => condition === "dead").map(({ id }) => id);
  if (!connection.isGm || !dead.length) return null;
  const onclick = () => connection.run({ type: "put_away", characters: dead });
  const label = t("casebook.put_away_dead", { count: dead.length });
  return h("button", { class: "rc-small rc-quiet", "data-do": "put_away", onclick }, label);
}

/** @param {Connection} connection */
function inTurnOrder({ state, characters }) {
  const order = new Set(state.encounter?.order);
  return [...[...order].flatMap((id) => state.characters[id] ?? []), ...characters.filter(({ id }) => !order.has(id))];
}

/**
 * The case under which each one waits, by their id, while they are hidden, nobody's and not fighting.
 * @type {(state: Wire.StateView, characters: Wire.CharacterView[]) => Map<string, Fold | undefined>}
 */
function foldsOf({ cases = {}, encounter }, characters) {
  const waiting = characters.filter(
    ({ id, hidden, owners }) => hidden && !owners.length && !encounter?.order.includes(id),
  );
  const open = Object.values(cases).filter(({ closed }) => !closed);
  const theirs = waiting.map(({ id }) => open.findLast(({ people }) => people.includes(id)));
  const loose = theirs.filter((each) => !each).length > FEW ? { id: "no case", title: say("cast.no_case") } : undefined;
  return new Map(waiting.map(({ id }, index) => [id, theirs[index] ?? loose]));
}
