/** The page's socket to the stand-in's host, and Foundry's `game.socket` on top of it. */

import { fault, faults, onlyKnown, strict } from "./strict.mjs";

const listeners = [];
const waiting = new Map();
let connection;
let requests = 0;

export function dispatch(name, ...args) {
  for (const [listened, listener] of listeners) {
    try {
      if (listened === name) listener(...args);
    } catch (error) {
      faults.push(error.stack);
    }
  }
}

/** Resolves with the world: its description, who is there, and every write so far. */
export function join(handlers) {
  connection = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
  return new Promise((resolve) => {
    connection.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "world") resolve(message);
      else if (message.kind === "emit") dispatch(message.channel, message.data, message.sender);
      else if (message.kind === "done") waiting.get(message.request)(message.error);
      else handlers[message.kind](message);
    };
    connection.onclose = () => {
      socket.connected = false;
      dispatch("disconnect");
    };
  });
}

export const drop = () => connection.close();

export function write(operation, kind = "write") {
  const request = ++requests;
  connection.send(JSON.stringify({ kind, request, ...operation }));
  return new Promise((resolve, reject) =>
    waiting.set(request, (error) => (error ? reject(new Error(error)) : resolve())),
  );
}

export const socket = strict("game.socket", {
  connected: true,
  on(name, listener) {
    if (!/^((module|system)\.[\w-]+|connect|disconnect|userActivity)$/.test(name))
      fault(`The stand-in knows no socket event "${name}"`);
    listeners.push([name, listener]);
  },
  emit(channel, data, options = {}) {
    onlyKnown("socket option", options, ["recipients"]);
    if (socket.connected) connection.send(JSON.stringify({ kind: "emit", channel, data, ...options }));
  },
});
