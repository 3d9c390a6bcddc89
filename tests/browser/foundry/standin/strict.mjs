/** What makes the stand-in a witness: it throws on any API that it does not know, and keeps a list of faults. */

import { watch } from "./calls.mjs";

export const faults = [];

export function fault(message) {
  faults.push(message);
  throw new Error(message);
}

const PROBED_BY_THE_LANGUAGE = new Set(["then", "toJSON"]);

function trap(name) {
  return new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (typeof key === "symbol" || key in target || PROBED_BY_THE_LANGUAGE.has(key)) return target[key];
        return fault(`The stand-in knows no ${name ?? receiver.constructor.name}.${key}`);
      },
    },
  );
}

export const strict = (name, members) => Object.setPrototypeOf(watch(name, members), trap(name));

export class Strict {}
Object.setPrototypeOf(Strict.prototype, trap());

export function onlyKnown(what, object, known) {
  for (const key of Object.keys(object)) if (!known.includes(key)) fault(`The stand-in knows no ${what} "${key}"`);
}
