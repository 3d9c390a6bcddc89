import assert from "node:assert/strict";
import { test } from "node:test";
import { obstacle } from "../../../foundry-module/bridge/reach.mjs";

test("each pairing of a page and a server that browsers hinder has its explanation", () => {
  const pairings = [
    ["http://localhost:30000", "ws://127.0.0.1:8765", null],
    ["http://192.168.1.20:30000", "ws://localhost:8765", null],
    ["https://foundry.example", "ws://127.0.0.1:8765", "permission"],
    ["https://foundry.example", "ws://192.168.1.20:8765", "mixed_content"],
    ["https://foundry.example", "wss://mesa.example", "certificate"],
    ["http://203.0.113.7:30000", "ws://127.0.0.1:8765", "public_http"],
    ["http://203.0.113.7:30000", "ws://203.0.113.7:8765", null],
  ];
  assert.deepEqual(
    pairings.map(([page, socket]) => [page, socket, obstacle(page, socket)]),
    pairings,
  );
});
