/** Commands that follow Foundry go one at a time, so that two clicks do not make two characters. */

/** @type {Promise<unknown>} */
let lastStep = Promise.resolve();

/**
 * Each step sees the state that the one before has left.
 * @template T
 * @param {() => Promise<T>} step
 */
export function inTurn(step) {
  const result = lastStep.then(step);
  lastStep = result.catch(() => {});
  return result;
}

/** Settles once the server has heard of all that has been done in Foundry so far. */
export const followed = () => lastStep;
