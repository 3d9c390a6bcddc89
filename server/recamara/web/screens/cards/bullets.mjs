/** How the card of a burst is laid out, when each of its bullets has a roll. */

/** @typedef {import("./cards.mjs").Told} Told */

/**
 * Each bullet with all that came of it, apart from what goes before them and from a click that cuts them short.
 * @param {Told[]} told
 */
export function byBullet(told) {
  /** @type {Told[][]} */
  const parts = [];
  for (const each of withSharedModifiersOnce(told)) {
    const part = parts.at(-1);
    if (part && !["bullet_fired", "clicked"].includes(each.event.type)) part.push(each);
    else parts.push([each]);
  }
  return parts;
}

/**
 * What every bullet's roll has in common goes with the shot, so that a row says only what is its own.
 * @param {Told[]} told
 * @returns {Told[]}
 */
function withSharedModifiersOnce(told) {
  const rolls = told.filter((_, place) => told[place - 1]?.event.type === "bullet_fired");
  if (rolls.length === 0) return told;
  const shared = (rolls[0].line.items ?? []).filter((item) => rolls.every(({ line }) => line.items?.includes(item)));
  return told.map((each) => {
    const { notes = [], items = [] } = each.line;
    if (each.event.type === "shot") return { ...each, line: { ...each.line, notes: [...notes, ...shared] } };
    if (!rolls.includes(each)) return each;
    return { ...each, line: { ...each.line, items: items.filter((item) => !shared.includes(item)) } };
  });
}
