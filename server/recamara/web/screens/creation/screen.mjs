/** What a screen of the wizard is drawn from, and what it gives back. */

/**
 * @typedef {object} Making
 * @property {Wire.CreationView} creation
 * @property {Wire.CreationOffer} offer
 * @property {import("../../kit/forms/form-state.mjs").FormState} draft What has been chosen on the screens, sent or not.
 * @property {Wire.StateView} state
 * @property {Wire.RulebookResult} rulebook
 *
 * @typedef {object} Screen
 * @property {import("../../kit/dom.mjs").Child} body
 * @property {string} [action] The main button's label, if not simply to go on.
 * @property {Pick<Wire.CompleteCreation, "profession" | "skills" | "points" | "talents">} [chosen] So far, finished or not.
 * @property {boolean} [unfinished] Something is still to be chosen.
 * @property {() => Promise<Wire.AnyCommand> | Wire.AnyCommand} [command] Without one, there is nothing new to send.
 */

/**
 * Whether a step has been taken already with this same answer, so that looking back at it undoes nothing.
 * @type {(creation: Wire.CreationView, step: Wire.CreationView["step"], sent: object, chosen: object) => boolean}
 */
export function answered(creation, step, sent, chosen) {
  const text = (/** @type {object} */ answer) => JSON.stringify(Object.entries(answer).sort());
  return creation.step !== step && text(sent) === text(chosen);
}
