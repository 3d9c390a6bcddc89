/** Foundry's world time moves the game clock, one way. */

import { PACKAGE } from "../base/foundry-package.mjs";
import { attempt } from "../base/words.mjs";

/** A longer jump is a calendar being set to the story's date, and not time passing. */
const LONGEST_JUMP = 366 * 24 * 60;

/**
 * Pass on the whole minutes beyond the latest time yet seen. Those of an encounter are dropped: turns move world
 * time back and forth.
 * @param {import("../connection/connection.mjs").Welcomed} gm
 */
export async function followWorldTime(gm) {
  const now = Math.floor(game.time.worldTime / 60);
  const mark = game.settings.get(PACKAGE, "timeMark");
  const minutes = mark.epoch === gm.epoch ? now - (mark.minutes ?? now) : Infinity;
  if (minutes <= 0 && minutes >= -LONGEST_JUMP) return;
  await game.settings.set(PACKAGE, "timeMark", { epoch: gm.epoch ?? "", minutes: now });
  if (Math.abs(minutes) <= LONGEST_JUMP && !gm.state.encounter)
    attempt(() => gm.send({ type: "advance_clock", minutes }));
}
