import assert from "node:assert/strict";
import { test } from "node:test";
import { Network } from "./support/network.mjs";

const SHOT = { type: "shoot", character: "sam", weapon: "colt" };

/** A connected client with one shot sent and not yet answered. */
function firing(context) {
  const network = Network.connected(context);
  const answer = network.client.send(SHOT);
  return { network, answer, frame: network.socket.sentOf("shoot")[0] };
}

test("each request gets its own id and its own answer", async (t) => {
  const { client, socket } = Network.connected(t);
  const answers = [client.send(SHOT), client.send(SHOT)];
  const [first, second] = socket.sentOf("shoot").map(({ id }) => id);
  assert.notEqual(first, second);
  assert.equal(client.waiting, 2);
  socket.hears({ type: "ok", id: second, seq: 2 }, { type: "ok", id: first, seq: 1 });
  assert.deepEqual([(await answers[0]).seq, (await answers[1]).seq, client.waiting], [1, 2, 0]);
});

test("a caller's own id is kept, and is sent once while it waits", (t) => {
  const { client, socket } = Network.connected(t);
  assert.equal(client.send({ ...SHOT, id: "mine" }), client.send({ ...SHOT, id: "mine" }));
  assert.deepEqual(socket.sentOf("shoot"), [{ ...SHOT, id: "mine" }]);
});

test("a refusal keeps its details and leaves the link up", async (t) => {
  const { network, answer, frame } = firing(t);
  const details = { code: "invalid", message: "roll: no", field: "roll", cause: "bad_faces", value: "[1, 2]" };
  network.socket.hears({ type: "error", id: frame.id, ...details });
  await assert.rejects(answer, details);
  assert.equal(network.client.status, "connected");
});

test("a frame of an unknown type answers nothing, even with a request's id", async (t) => {
  const { network, answer, frame } = firing(t);
  network.socket.hears({ type: "progress", id: frame.id }, { type: "ok", id: frame.id, seq: 1 });
  assert.equal((await answer).type, "ok");
});

test("an unanswered command is sent again, unchanged, after a drop", async (t) => {
  const { network, answer, frame } = firing(t);
  network.outage(15_000);
  assert.deepEqual(network.socket.sentOf("shoot"), [frame]);
  network.socket.hears({ type: "ok", id: frame.id, seq: 1 });
  assert.equal((await answer).seq, 1);
  network.outage(0);
  assert.deepEqual(network.socket.sentOf("shoot"), []);
});

test("after 30 s it is only asked after, and may turn out to have happened", async (t) => {
  const { network, answer, frame } = firing(t);
  network.outage(30_010);
  assert.deepEqual(network.socket.sentOf("shoot"), [{ ...frame, confirm: true }]);
  network.socket.hears({ type: "ok", id: frame.id, seq: 1 });
  assert.equal((await answer).seq, 1);
});

test("a confirmation that finds nothing has expired", async (t) => {
  const { network, answer, frame } = firing(t);
  network.outage(30_010);
  network.socket.hears({ type: "error", id: frame.id, code: "stale" });
  await assert.rejects(answer, { code: "expired" });
});

test("a command that is stale at once says so", async (t) => {
  const { network, answer, frame } = firing(t);
  network.socket.hears({ type: "error", id: frame.id, code: "stale" });
  await assert.rejects(answer, { code: "stale" });
});

test("a command that a live link has swallowed is asked after, and a query is given up", async (t) => {
  const { network, frame } = firing(t);
  const question = network.client.ask({ type: "history" });
  for (let second = 0; second < 35; second++) {
    network.wait(1_000);
    network.socket.hears({ type: "presence" });
  }
  assert.deepEqual(network.socket.sentOf("shoot"), [frame, { ...frame, confirm: true }]);
  await assert.rejects(question, { code: "offline" });
});

test("a command never acts on a table that has been restored meanwhile", (t) => {
  const { network, frame } = firing(t);
  network.outage(0, { epoch: "e2" });
  assert.deepEqual(network.socket.sentOf("shoot"), [{ ...frame, confirm: true }]);
});

test("a command given offline goes out if the link is back soon", (t) => {
  const network = Network.connected(t);
  network.socket.drops();
  network.client.send(SHOT);
  network.nextAttempt();
  network.socket.welcomes();
  const [{ id, ...sent }] = network.socket.sentOf("shoot");
  assert.deepEqual(sent, SHOT);
});

test("and otherwise fails, and is never sent", async (t) => {
  const network = Network.connected(t);
  network.socket.drops();
  const answer = network.client.send(SHOT);
  network.outage(15_000);
  await assert.rejects(answer, { code: "offline" });
  assert.deepEqual(
    network.sockets.flatMap((socket) => socket.sentOf("shoot")),
    [],
  );
});

test("a query is not repeated, since the server would do it twice", async (t) => {
  const network = Network.connected(t);
  const answer = network.client.ask({ type: "create_link", role: "observer" });
  network.outage(0);
  await assert.rejects(answer, { code: "offline" });
  assert.deepEqual(network.socket.sentOf("create_link"), []);
});

test("a frame too large for the server is given up, and the others go again", async (t) => {
  const { network, frame } = firing(t);
  const answer = network.client.send({ type: "import_actor", actor: "x".repeat(1_000) });
  network.socket.drops(1009);
  await assert.rejects(answer, { code: "too_large" });
  network.nextAttempt();
  network.socket.welcomes();
  assert.deepEqual(network.socket.sent.slice(1), [frame]);
});

test("closing says that a command on its way may or may not have happened", async (t) => {
  const { network, answer } = firing(t);
  network.client.close();
  await assert.rejects(answer, { code: "unconfirmed" });
  await assert.rejects(network.client.send(SHOT), { code: "offline" });
});
