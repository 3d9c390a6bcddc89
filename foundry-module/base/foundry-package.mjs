/** One folder is both a game system and a module, under one id, so settings and flags are the same in either. */

export const PACKAGE = "recamara";
export const ICON = "fa-solid fa-gun";

/** Whether this world runs our game system, and not another one with our module. */
export const underSystem = () => game.system.id === PACKAGE;

export const installed = () => (underSystem() ? game.system : game.modules.get(PACKAGE));

/** The options of a write that follows the server, and that our own hooks must let by. Foundry mutates them. */
export const mirrored = () => /** @type {{}} */ ({ [PACKAGE]: true });
export const isMirrored = (/** @type {object} */ options) => PACKAGE in options;
