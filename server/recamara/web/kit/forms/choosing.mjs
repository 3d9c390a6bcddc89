/**
 * Lists that act as soon as something is chosen. On a closed list, browsers count each press of an arrow or a letter
 * as a choice. Here those keys only look, Enter chooses, and Escape goes back.
 */

import { undecided } from "../dom.mjs";

/** @typedef {{currentTarget: HTMLSelectElement}} AtList */

/** @type {WeakSet<HTMLSelectElement>} Lists that are taking a key at this moment. */
const keyed = new WeakSet();

/**
 * @param {string} resting The value that it shows when nothing has been chosen.
 * @param {(list: HTMLSelectElement) => void} choose
 * @param {(list: HTMLSelectElement) => void} [leave] For an option that was looked at, when the keys are left.
 */
function handlers(resting, choose, leave) {
  /** @type {(list: HTMLSelectElement, then?: typeof choose) => void} */
  function settle(list, then) {
    const before = undecided.get(list);
    if (!undecided.delete(list)) return;
    if (then && list.value !== before) then(list);
    else list.value = resting;
  }
  /** @param {KeyboardEvent & AtList} event */
  function onkey(event) {
    const { key, currentTarget: list } = event;
    if (!["Enter", " ", "Escape"].includes(key)) {
      keyed.add(list);
      setTimeout(() => keyed.delete(list));
    } else if (undecided.has(list)) {
      event.preventDefault();
      event.stopPropagation();
      settle(list, key === "Escape" ? undefined : choose);
    }
  }
  return {
    onkeydown: onkey,
    onkeypress: onkey,
    /** @param {AtList} event A redraw that removes the list blurs it too, though nobody has left it. */
    onblur: ({ currentTarget: list }) => queueMicrotask(() => list.isConnected && settle(list, leave)),
    /** @param {AtList} event */
    onpointerdown: ({ currentTarget: list }) => settle(list, leave),
    /** @param {AtList} event */
    onchange({ currentTarget: list }) {
      if (!undecided.has(list)) undecided.set(list, resting);
      if (!keyed.has(list)) settle(list, choose);
    },
  };
}

/**
 * Handlers for a list of things to add or do. It rests on its first option, which has no value.
 * @param {(value: string, list: HTMLSelectElement) => unknown} act
 */
export function asMenu(act) {
  return handlers("", (list) => {
    const { value } = list;
    list.value = "";
    act(value, list);
  });
}

/**
 * The value and handlers of a list that holds a setting. Leaving it on another option saves that one.
 * @param {string} setting
 * @param {(value: string) => unknown} save
 */
export function asSetting(setting, save) {
  const choose = (/** @type {HTMLSelectElement} */ { value }) => void save(value);
  return { ".value": setting, ...handlers(setting, choose, choose) };
}
