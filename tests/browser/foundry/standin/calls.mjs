/** Records the calls that our package makes, each as "what, from where", and makes the one that a test names fail. */

/** Nothing at all works without these: they only read what is stored, or carry our words. */
const BASICS =
  /^(Hooks|Collection|game\.(i18n|socket)|foundry\.utils|ui\.notifications)\.|^(game\.settings\.get|Document\.getFlag)$/;
const OUR_FRAME = /at (?:async )?(.*?) ?\(?http\S*\/(?:module|system)s\/recamara\/\S*?(:\d+:\d+)/;

/** `broken` is the beginning of a call's description. To break one at start-up, a test sets `brokenAtStart`. */
export const calls = { recorded: null, broken: globalThis.brokenAtStart ?? null };

/** Those that return a promise, and so fail by rejecting. */
const promising = new Set();

function watched(name, method) {
  return function (...args) {
    const caller = (calls.recorded || calls.broken) && new Error().stack.split("\n")[2]?.match(OUR_FRAME);
    if (!caller) return method.apply(this, args);
    const call = `${name} from ${caller[1]}${caller[2]}`;
    if (calls.broken && call.startsWith(calls.broken)) {
      const error = new Error(`Planted in ${name}`);
      if (promising.has(name)) return Promise.reject(error);
      throw error;
    }
    calls.recorded?.push(call);
    const result = method.apply(this, args);
    if (result instanceof Promise) promising.add(name);
    return result;
  };
}

/** Watches an object's own methods, but not the classes among them. */
export function watch(name, object) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    const isMethod = typeof value === "function" && !String(value).startsWith("class");
    if (isMethod && !BASICS.test(`${name}.${key}`)) object[key] = watched(`${name}.${key}`, value);
  }
  return object;
}
