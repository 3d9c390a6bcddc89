/**
 * Any call into Foundry may be a wrong guess. Each feature's work runs under `guard`, so that one which throws costs
 * that feature alone. Nothing is turned off, and nothing else is done in its place: it is tried again next time.
 */

export const FEATURES = /** @type {const} */ ([
  ...["tracker", "statuses", "bars", "names", "faces", "drops", "scenes", "map", "distances"],
  ...["cards", "private_cards", "dice", "roll_mode", "hud", "controls"],
]);

/**
 * @typedef {(typeof FEATURES)[number]} Feature
 * @typedef {{feature?: Feature, trace: string, onPlayersPage?: boolean}} Failure
 */

const FAILURES_KEPT = 20;
const FRAMES_KEPT = 6;

/** @type {Failure[]} The latest of each, oldest first. */
let failures = [];
export const recentFailures = () => failures;

/** @type {(failure: Failure) => void} */
let announce = () => {};

/**
 * The result of `work`, or undefined if it throws or rejects.
 * @template T
 * @param {Feature | undefined} feature
 * @param {() => T} work
 * @returns {T | undefined}
 */
export function guard(feature, work) {
  const fail = (/** @type {unknown} */ error) => void report(error, feature);
  try {
    const result = work();
    return result instanceof Promise ? /** @type {T} */ (result.catch(fail)) : result;
  } catch (error) {
    return fail(error);
  }
}

/**
 * `Hooks.on`, under guard.
 * @template {Hooks.HookName} Name
 * @param {Feature} feature
 * @param {Name} name
 * @param {Hooks.Function<Name>} handler
 */
export function hook(feature, name, handler) {
  const guarded = (/** @type {unknown[]} */ ...args) => guard(feature, () => Reflect.apply(handler, null, args));
  return Hooks.on(name, /** @type {any} */ (guarded));
}

/** The server's refusals and our own say nothing about Foundry. @param {unknown} error */
export const isRefusal = (error) => error instanceof Error && ["Refusal", "Problem"].includes(error.name);

/**
 * @param {unknown} error
 * @param {Feature} [feature] What it has cost.
 */
export function report(error, feature) {
  console.error("Recámara", feature ?? "", error);
  if (!isRefusal(error)) record({ feature, trace: traceOf(error) });
}

/** @param {Failure} failure */
export function record(failure) {
  failures = [...failures.filter(({ trace }) => trace !== failure.trace), failure].slice(-FAILURES_KEPT);
  announce(failure);
}

/** @param {(failure: Failure) => void} listener Told first of those that came before Foundry was ready. */
export function onFailure(listener) {
  announce = listener;
  for (const failure of failures) listener(failure);
}

const QUOTES_ONLY_CODE = /^([\w$.#?()]+ is (not a function|undefined|null)|Cannot read properties of \w+)/;
const FRAME = /^(\s+at |[\w$#.*/<]*@).*\.m?js:\d+:\d+\)?$/;

/**
 * An error as it may be published: its kind, and where in the code it was. A message could hold any name or secret, and
 * an address says whose Foundry this is.
 * @param {unknown} error
 */
export function traceOf(error) {
  if (!(error instanceof Error)) return typeof error;
  const [wording] = (error instanceof TypeError && error.message.match(QUOTES_ONLY_CODE)) || [];
  const frames = (error.stack ?? "")
    .replace(error.message, "")
    .split("\n")
    .filter((line) => FRAME.test(line))
    .map((line) => line.replace(/\w+:\/\/\S*\//g, "").trim());
  return [error.constructor.name, wording ?? [], frames.slice(0, FRAMES_KEPT)].flat().join("\n  ");
}
