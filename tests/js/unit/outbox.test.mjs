import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Outbox, tablesWaitedFor } from "../../../server/recamara/web/kit/client/outbox.mjs";
import { isWaiting } from "../../../server/recamara/web/kit/client/overlay.mjs";
import { entry, Network, STATE } from "./support/network.mjs";

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true }));

const ANA = { table: "mesa", user: "ana" };
const card = (pin, text = pin) => ({ type: "pin", character: "sam", pin, x: 0, y: 0, text });
const move = (pin, x) => ({ type: "pin", character: "sam", pin, x, y: 0 });
const settled = () => new Promise(setImmediate);

function seated(context, state = {}) {
  const network = Network.connected(context, { role: "player", user: "ana", state: { ...STATE, ...state } });
  network.client.keepWork(new Outbox(ANA));
  return network;
}

function away(context, state) {
  const network = seated(context, state);
  network.socket.drops();
  return network;
}

async function comeBack(network) {
  network.nextAttempt();
  network.socket.welcomes();
  await settled();
}

async function answer({ socket }, frame = { type: "ok", seq: 1 }) {
  socket.hears({ ...frame, id: socket.sent.at(-1).id });
  await settled();
}

test("with a link, nothing is stored and a refusal goes to the form", async (context) => {
  const network = seated(context);
  const refused = assert.rejects(network.client.send(card("a")), { code: "too_many" });
  await answer(network, { type: "error", code: "too_many" });
  await refused;
  assert.deepEqual(Object.keys(localStorage), []);
});

test("what was on its way when the link dropped is sent a week later under the same id, to be done", async (context) => {
  const network = seated(context);
  const sending = network.client.send(card("a"));
  const [first] = network.socket.sentOf("pin");
  network.socket.drops();
  assert.equal((await sending).seq, 0);
  network.timers.setTime(Date.now() + 7 * 86_400_000);
  await comeBack(network);
  assert.deepEqual(network.socket.sentOf("pin"), [first]);
  assert.equal(network.client.outbox.due.length, 1);
  await answer(network);
  assert.deepEqual(Object.keys(localStorage), []);
});

test("it goes in order, and new work goes behind it", async (context) => {
  const network = away(context);
  for (const pin of ["c", "a"]) await network.client.send(card(pin));
  await comeBack(network);
  await network.client.send(card("b"));
  for (const sent of [["c"], ["c", "a"], ["c", "a", "b"]]) {
    assert.deepEqual(
      network.socket.sentOf("pin").map(({ pin }) => pin),
      sent,
    );
    await answer(network);
  }
});

test("a refusal keeps its text, leaves the screen and holds up nothing", async (context) => {
  const network = away(context);
  const { client } = network;
  for (const pin of ["a", "b"]) await client.send(card(pin, `Theory ${pin}`));
  await comeBack(network);
  await answer(network, { type: "error", code: "too_many", cause: "board_full", message: "full" });
  assert.deepEqual(Object.keys(client.state.pins), ["b"]);
  await answer(network);
  const [{ command, refused }, ...rest] = new Outbox(ANA).items;
  assert.deepEqual([command.text, refused.cause, refused.message, rest], ["Theory a", "board_full", "full", []]);

  client.outbox.mark(command.id);
  assert.deepEqual(network.socket.sent.at(-1), command);
});

for (const code of ["rate_limited", "storage_failed"]) {
  test(`${code} only puts it off`, async (context) => {
    const network = away(context);
    await network.client.send(card("a"));
    await comeBack(network);
    await answer(network, { type: "error", code });
    assert.equal(network.socket.sentOf("pin").length, 1);
    network.wait(5_000);
    assert.equal(network.socket.sentOf("pin").length, 2);
  });
}

test("a roll does not wait", async (context) => {
  const network = away(context);
  const refused = assert.rejects(network.client.send({ type: "check", character: "sam" }), { code: "offline" });
  network.wait(15_000);
  await refused;
  assert.deepEqual(Object.keys(localStorage), []);
});

test("what waits is drawn over each new state, marked, and is no part of what the server told", async (context) => {
  const old = { id: "old", board: 1, x: 5, y: 5, text: "Old", kind: "theory" };
  const network = away(context, { pins: { old }, clues: { match: { id: "match", title: "Match", text: "Wet" } } });
  const { client } = network;
  const ends = ["old", "m"];
  for (const work of [
    { type: "share_clue", clue: "match" },
    { type: "pin", pin: "m", x: 1, y: 2, clue: "match" },
    { type: "tie", ends, text: "first", string: "s" },
    { type: "tie", ends: ends.toReversed(), text: "second", string: "other" },
    { type: "write_note", clue: "match", text: "Monday" },
    { type: "write_note", clue: "match", text: "Tuesday", base: "Monday" },
    { type: "edit_pin", pin: "gone", text: "Nothing to draw it on" },
    { type: "start_board", after: 1 },
  ])
    await client.send({ ...work, character: "sam" });

  const { pins, strings, notes, clues, boards } = client.state;
  assert.deepEqual([Object.keys(pins), pins.m.title, clues.match.shared], [ends, "Match", true]);
  assert.deepEqual(Object.values(strings), [{ id: "s", ends, text: "second" }]);
  assert.deepEqual([Object.values(notes).map(({ text }) => text), Object.keys(boards)], [["Tuesday"], ["1", "2"]]);
  assert.deepEqual([pins.old, pins.m, strings.s].map(isWaiting), [false, true, true]);
  assert.deepEqual([Object.keys(client.told.pins), client.told.clues.match.shared], [["old"], undefined]);

  await comeBack(network);
  network.socket.hears(entry(1, { changes: { pins: { theirs: { ...old, id: "theirs" } } } }));
  assert.deepEqual([Object.keys(client.state.pins), Object.keys(client.state.notes).length], [["theirs"], 1]);
});

test("only the last move of a card waits, and its writing stays", async (context) => {
  const { client } = away(context);
  for (const work of [card("a"), move("a", 1), move("b", 2), move("a", 3)]) await client.send(work);
  assert.deepEqual(
    client.outbox.due.map(({ pin, x }) => pin + x),
    ["a0", "b2", "a3"],
  );
});

test("moves that wait as one start where the first did, but for one that may have been done", async (context) => {
  const { client } = away(context);
  for (const x of [1, 2, 3, 4]) await client.send({ ...move("a", x), base: [x - 1, 0] });
  assert.deepEqual(
    client.outbox.due.map(({ base, x }) => `${base[0]} to ${x}`),
    ["0 to 1", "1 to 4"],
  );
});

test("beyond its limits, or the browser's, it refuses and keeps what it has", (context) => {
  const [many, long] = [new Outbox(ANA), new Outbox({ ...ANA, table: "other" })];
  for (let id = 0; id < 500; id++) many.add({ ...card("a"), id });
  assert.throws(() => many.add({ ...card("a"), id: "more" }), { code: "outbox_full" });
  long.add({ ...card("a", "x".repeat(499_000)), id: "long" });
  assert.throws(() => long.add({ ...card("a", "x".repeat(1_000)), id: "more" }), { code: "outbox_full" });
  context.mock.method(Storage.prototype, "setItem", () => assert.fail("no room"));
  assert.throws(() => long.add({ ...card("a"), id: "more" }), { code: "outbox_unstored" });
  assert.deepEqual([many.due.length, long.due.length], [500, 1]);
});

test("it is one user's at one table", () => {
  new Outbox(ANA).add({ ...card("a"), id: "1" });
  for (const other of [{ user: "an" }, { table: "mesa2" }]) {
    const outbox = new Outbox({ ...ANA, ...other });
    assert.deepEqual(outbox.items, []);
    outbox.erase();
  }
  assert.deepEqual([tablesWaitedFor("ana"), tablesWaitedFor("an")], [["mesa"], []]);
});
