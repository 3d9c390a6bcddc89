/** What is open beside the board, and everything that can be done to it. All of it goes through `client.send`. */

import { randomId } from "../../kit/client/requests.mjs";
import { currentBoard } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { t } from "../../kit/i18n.mjs";
import { boardNumbers, cardId, freeSpot, handsOf, nameOf, readBoard } from "./reading.mjs";
import { mountCardForm, mountStringForm } from "./writing.mjs";

/** @import { Point, Waiting } from "./reading.mjs" */

/**
 * @typedef {object} Page What the desk asks of the screen around it.
 * @property {() => void} redraw
 * @property {(...selectors: string[]) => void} focus Puts the focus on the first of these that there is.
 * @property {(card: string) => void} show
 * @property {() => Point} middle
 * @property {boolean} readOnly
 *
 * @typedef {Wire.Pin | Wire.EditPin | Wire.Unpin | Wire.Tie | Wire.Untie | Wire.StartBoard} Command
 * @typedef {Command extends infer Each ? Each extends Command ? Omit<Each, "character"> : never : never} Work
 */

export class Desk {
  /** @type {string | null} The card that is open. */
  chosen = null;
  /** @type {{title: string, holder: HTMLElement, destroy: () => void} | null} */
  form = null;
  /** @type {{text: string, work: Work} | null} The way back from what this user last took off the board. */
  wayBack = null;
  /** @type {number | null} An old board that is being looked at. */
  #turnedTo = null;
  /** @type {Set<Point>} The places of cards that are on their way. */
  #promised = new Set();
  /** @type {Map<string, Point>} Where cards were sent whose moves have had no answer yet. */
  #moving = new Map();
  #page;

  /** @type {FormState<{other: string}>} */
  picked;

  /**
   * @param {import("./writing.mjs").Welcomed} client
   * @param {Page} page
   */
  constructor(client, page) {
    this.client = client;
    this.#page = page;
    this.sender = new Sender(client, page.redraw);
    this.picked = new FormState(page.redraw);
  }

  get board() {
    const numbers = boardNumbers(this.client.state);
    return readBoard(this.client.state, numbers.find((each) => each === this.#turnedTo) ?? Math.max(...numbers));
  }

  /** How the fetching of an old board goes, until it has come from the archive. */
  get awaited() {
    const board = this.board.number;
    const fetching = board === currentBoard(this.client.state) ? null : this.client.archive.fetch({ board });
    return fetching?.done ? null : fetching;
  }

  get mayWork() {
    return !this.#page.readOnly && handsOf(this.client).length > 0;
  }

  /** @param {number} number */
  turnTo(number) {
    this.#turnedTo = number === Math.max(...boardNumbers(this.client.state)) ? null : number;
    this.#settle(null);
  }

  /** @param {string | null} id With none, the focus goes back to the card that was open. */
  choose(id) {
    const last = this.chosen;
    this.#settle(id);
    if (id) this.#page.show(id);
    this.#page.focus(id ? ".rc-board-side h3" : rowOf(last));
  }

  /** @param {Work} work */
  send(work) {
    return this.sender.attempt(() => this.#send(work));
  }

  // Cards

  /** @param {Waiting} waiting */
  async pinUp({ subject, name, unshared }) {
    if (unshared && "clue" in subject) return this.#askToShare(subject, name);
    if (await this.sender.attempt(() => this.#pin(subject))) this.#page.focus(".rc-tray-item");
  }

  /** @param {string} [pin] Without one, a new card is written. */
  write(pin) {
    const options = { board: this.board.number, pin, near: this.#page.middle() };
    const onclose = (/** @type {string | undefined} */ saved) => {
      this.choose(pin ?? null);
      if (pin || !saved) return;
      // Somebody may have started a fresh one meanwhile.
      this.turnTo(options.board);
      this.#page.show(saved);
      this.#page.focus(rowOf(saved));
    };
    this.#open(t(pin ? "drafts.of.card" : "board.write"), (root) =>
      mountCardForm(root, this.client, { ...options, onclose }),
    );
  }

  /**
   * It says where the card was, so that if it has to wait it undoes no later move.
   * @type {(pin: string, to: Point) => Promise<unknown>}
   */
  move(pin, to) {
    const { x, y } = this.#moving.get(pin) ?? this.client.state.pins?.[pin] ?? to;
    this.#moving.set(pin, to);
    const answered = () => this.#moving.get(pin) === to && this.#moving.delete(pin);
    return this.send({ type: "pin", pin, ...to, base: [x, y] }).finally(answered);
  }

  /** @type {(pin: string, other: Point) => Promise<void>} */
  async moveBeside(pin, other) {
    const rest = [...this.board.cards.values()].filter(({ id }) => id !== pin);
    if (await this.move(pin, freeSpot(rest, other))) this.#page.show(pin);
  }

  /** @param {Wire.PinView} card */
  async takeDown(card) {
    if (!(await this.send({ type: "unpin", pin: card.id, base: card.kind && card.text }))) return;
    this.#offer(t("board.took_down", { name: nameOf(card) }), { type: "unpin", pin: card.id, back: true });
  }

  /** @param {Work} work */
  async putBack(work) {
    if (!(await this.send(work))) return;
    this.wayBack = null;
    this.choose("pin" in work ? work.pin : this.chosen);
  }

  // Strings

  /** @param {string[]} ends */
  async tie(ends) {
    if (await this.send({ type: "tie", ends, string: randomId() })) this.label(ends);
  }

  /** @param {string[]} ends */
  label(ends) {
    const onclose = () => this.choose(this.chosen);
    this.#open(t("drafts.of.string"), (root) => mountStringForm(root, this.client, { ends, onclose }));
  }

  /** @param {Wire.StringView} string */
  async cut({ ends, text = "" }) {
    if (!(await this.send({ type: "untie", ends, base: text }))) return;
    this.#offer(t("board.was_cut"), { type: "tie", ends, string: randomId(), text, base: "" });
  }

  // Boards

  startAfresh() {
    const after = this.board.number;
    this.#ask("fresh", {}, () => this.#send({ type: "start_board", after }));
  }

  deleteBoard() {
    const board = this.board.number;
    this.#ask("delete", { number: board }, () => this.client.send({ type: "delete_board", board }));
  }

  destroy() {
    this.form?.destroy();
  }

  /** @param {Work} work */
  #send(work) {
    return this.client.send({ ...work, character: handsOf(this.client)[0] });
  }

  /** @param {Waiting["subject"]} subject */
  async #pin(subject) {
    const { number, cards } = this.board;
    const pin = cardId(this.client.state, number, subject);
    const spot = freeSpot([...cards.values(), ...this.#promised], this.#page.middle());
    this.#promised.add(spot);
    // With that base, a card that somebody else has put up meanwhile stays where they put it.
    await this.#send({ type: "pin", pin, board: number, ...spot, base: [spot.x, spot.y], ...subject }).finally(() =>
      this.#promised.delete(spot),
    );
    this.#page.show(pin);
  }

  /** @type {(subject: {clue: string}, name: string) => void} */
  #askToShare({ clue }, name) {
    this.#ask("share", { name }, async () => {
      const { shared, found_by = [] } = this.client.state.clues[clue] ?? {};
      const character = handsOf(this.client).find((id) => found_by.includes(id));
      if (character && !shared) await this.client.send({ type: "share_clue", character, clue });
      await this.#pin({ clue });
    });
  }

  /** @type {(question: "share" | "fresh" | "delete", about: Record<string, string | number>, send: () => unknown) => void} */
  #ask(question, about, send) {
    this.#open(t(`board.ask.${question}.title`), (root) =>
      mountForm(root, this.client, {
        body: () => h("p", null, t(`board.ask.${question}.text`, about)),
        action: t(`board.ask.${question}.action`),
        danger: question === "delete",
        send,
        onclose: () => this.choose(null),
      }),
    );
  }

  /** @type {(title: string, mount: (root: HTMLElement) => {destroy: () => void}) => void} */
  #open(title, mount) {
    this.form?.destroy();
    const holder = h("div", { class: "rc-board-form" });
    this.form = { title, holder, destroy: mount(holder).destroy };
    this.#page.redraw();
    this.#page.focus(".rc-board-form textarea", ".rc-board-form [data-do=cancel]");
  }

  /** @type {(text: string, work: Work) => void} */
  #offer(text, work) {
    this.wayBack = { text, work };
    this.#page.redraw();
    this.#page.focus("[data-do=way_back]");
  }

  /** @param {string | null} chosen */
  #settle(chosen) {
    this.form?.destroy();
    [this.form, this.chosen, this.wayBack] = [null, chosen, null];
    this.#page.redraw();
  }
}

/** @param {string | null} id */
const rowOf = (id) => `[data-row="${CSS.escape(id ?? "")}"] > button`;
