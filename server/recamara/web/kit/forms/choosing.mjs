/**
 * Lists that act as soon as something is chosen. On a closed list, browsers count each press of an arrow or a letter
 * as a choice. Here those keys only look, and Enter chooses.
 */

import { undecided } from "../dom.mjs";

/** @typedef {{currentTarget: HTMLSelectElement}} AtList */

/** @type {WeakSet<HTMLSelectElement>} Lists that are taking a key at this moment. */
const keyed = new WeakSet();

/**
 * @param {(list: HTMLSelectElement) => void} choose
 * @param {(list: HTMLSelectElement) => void} leave For an option that was looked at, when the keys are left.
 */
function handlers(choose, leave) {
  /** @type {(then: typeof choose) => (event: AtList) => unknown} */
  const settle = (then) => (event) => undecided.delete(event.currentTarget) && then(event.currentTarget);
  /** @param {KeyboardEvent & AtList} event */
  const onkey = (event) => {
    const list = event.currentTarget;
    if (event.key !== "Enter" && event.key !== " ") {
      keyed.add(list);
      setTimeout(() => keyed.delete(list));
    } else if (undecided.has(list)) {
      event.preventDefault();
      settle(choose)(event);
    }
  };
  return {
    onkeydown: onkey,
    onkeypress: onkey,
    // A redraw that removes the list blurs it too, and has to finish before another begins.
    onblur: (/** @type {AtList} */ { currentTarget }) => queueMicrotask(() => settle(leave)({ currentTarget })),
    onpointerdown: settle(leave),
    /** @param {AtList} event */
    onchange(event) {
      undecided.add(event.currentTarget);
      if (!keyed.has(event.currentTarget)) settle(choose)(event);
    },
  };
}

/**
 * Handlers for a list of things to add or do. It rests on its first option, which has no value.
 * @param {(value: string, list: HTMLSelectElement) => unknown} act
 */
export function asMenu(act) {
  const rest = (/** @type {HTMLSelectElement} */ list) => {
    list.value = "";
  };
  return handlers((list) => {
    const { value } = list;
    rest(list);
    if (value) act(value, list);
  }, rest);
}

/**
 * Handlers for a list that holds a setting. Leaving it keeps the option that it shows.
 * @param {(value: string) => unknown} save
 */
export function asSetting(save) {
  const choose = (/** @type {HTMLSelectElement} */ { value }) => void save(value);
  return handlers(choose, choose);
}
