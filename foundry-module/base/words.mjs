/** Our own texts in Foundry, and the notices that carry them. */

import { refusalText } from "/web/kit/i18n.mjs";
import { isRefusal, report } from "./guard.mjs";

/**
 * @param {string} key Under `RECAMARA` in Foundry's catalogues.
 * @param {Record<string, string>} [values]
 */
export function say(key, values = {}) {
  return game.i18n.format(`RECAMARA.${key}`, values);
}

/** Something that stops an action before the server hears of it. Its message is already in the user's language. */
export class Problem extends Error {
  /** @override */
  name = "Problem";

  /**
   * @param {string} key
   * @param {Record<string, string>} [values]
   */
  constructor(key, values) {
    super(say(key, values));
  }
}

/** @type {Parameters<typeof refusalText>[1]} */
let table;

/** @param {Parameters<typeof refusalText>[1]} client Its names and words go into the refusals that follow. */
export function explainWith(client) {
  table = client;
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Problem ? error.message : refusalText(error, table);
}

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, text, options) {
  ui.notifications[level](foundry.utils.escapeHTML(text), options);
}

/**
 * Do something that a person asked for. If it fails they are told why, and the result is null.
 * @template T
 * @param {() => T | Promise<T>} action
 * @param {import("./guard.mjs").Feature} [feature] What is lost if it is Foundry that fails.
 */
export async function attempt(action, feature) {
  try {
    return await action();
  } catch (error) {
    if (!isRefusal(error)) report(error, feature);
    notify("warn", explain(error));
    return null;
  }
}
