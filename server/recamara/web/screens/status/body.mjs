/**
 * Located wounds, in the game's own words and on a surgeon's chart: each place is shaded by its worst wound, and a drop
 * marks where it bleeds.
 */

import { svg } from "../../kit/dom.mjs";
import { labelled, t, term } from "../../kit/i18n.mjs";

/** @typedef {import("../../kit/i18n.mjs").Words | null | undefined} Words */

/** @type {Record<Wire.LocatedWoundView["severity"], import("../../kit/widgets.mjs").Tone | undefined>} */
export const SEVERITY_TONES = { trivial: undefined, light: "warn", serious: "bad" };

/** @type {(wound: Wire.LocatedWoundView, rulebook: Words) => string} */
export function woundName({ location, severity }, rulebook) {
  return labelled(term("location", location), term("severity", severity, rulebook));
}

/**
 * What it does, and how it bleeds.
 * @param {Pick<Wire.LocatedWoundView, "effects" | "bleeds_every">} wound
 * @param {Words} rulebook
 */
export function woundNotes({ effects = [], bleeds_every }, rulebook) {
  const notes = effects.map((effect) => term("wound_effect", effect, rulebook));
  return bleeds_every ? [...notes, t("body.bleeds", { rounds: bleeds_every })] : notes;
}

/** @type {(wound: Wire.LocatedWoundView, rulebook: Words) => string} */
function woundLine(wound, rulebook) {
  return [woundName(wound, rulebook), ...woundNotes(wound, rulebook)].join(" · ");
}

/**
 * @typedef {Wire.LocatedWoundView} Wound
 * @typedef {[x: number, y: number]} Spot
 */

const ARM =
  "M15.4 25.6C11.4 26.4 9.6 29.4 9 34L7.2 48.5 3.6 65.5 1.6 71.5C1.2 75.5 4.6 77.4 6.4 74L8.2 66.5 13.6 50 16.2 38.5Z";
const LEG =
  "M17.6 66.6 29.2 71.4 27.6 93 26.8 104 25.2 119.5 26 125.4C22.6 127 17.6 127 16.2 125.2L20.2 119.5 18.4 103 18.8 93C17 84 16.6 75 17.6 66.6Z";
const DROP = "M0-4.4C1.4-2 3-.4 3 1.4A3 3 0 0 1-3 1.4C-3-.4-1.4-2 0-4.4Z";

/** @type {Record<Wound["location"], {outline: string, paired?: boolean, spots: Spot[], drop: Spot}>} */
const PLACES = {
  head: {
    outline:
      "M30 1.5C35.2 1.5 37.4 5 37.4 9.6 37.4 14 35.6 17 33.6 18.6L34 21.6H26L26.4 18.6C24.4 17 22.6 14 22.6 9.6 22.6 5 24.8 1.5 30 1.5Z",
    spots: [
      [30, 10],
      [18, 8],
      [17, 18],
    ],
    drop: [43, 11],
  },
  chest: {
    outline: "M25.2 22.8H34.8L43.4 25.3 42.6 38.5 40.6 47.2Q30 43.6 19.4 47.2L17.4 38.5 16.6 25.3Z",
    spots: [
      [24, 31],
      [35.5, 31],
      [24, 41],
    ],
    drop: [35.5, 41],
  },
  abdomen: {
    outline: "M19.6 48.4Q30 44.8 40.4 48.4L40.2 54 42.2 65.3 30 70.4 17.8 65.3 19.8 54Z",
    spots: [
      [25, 53],
      [35, 53],
      [25, 63],
    ],
    drop: [35, 63],
  },
  arms: {
    outline: ARM,
    paired: true,
    spots: [
      [11, 42],
      [49, 42],
      [53, 58],
    ],
    drop: [6.5, 59],
  },
  legs: {
    outline: LEG,
    paired: true,
    spots: [
      [23, 82],
      [37, 84],
      [37, 104],
    ],
    drop: [22.6, 101],
  },
};

const BY_SEVERITY = ["serious", "light", "trivial"];

/**
 * @param {Wound[]} wounds
 * @param {import("../../kit/i18n.mjs").Words | null | undefined} rulebook
 * @param {"small" | "large"} size The large one numbers the wounds, for a list beside it.
 */
export function bodyFigure(wounds, rulebook, size) {
  const label = wounds.map((wound) => woundLine(wound, rulebook)).join("\n");
  const places = Object.entries(PLACES).map(([location, place]) => {
    const own = wounds.filter((wound) => wound.location === location);
    return { location, own, ...place };
  });
  const shapes = places.map(({ location, own, outline, paired }) =>
    svg(
      "g",
      {
        class: "rc-place",
        "data-place": location,
        "data-severity": BY_SEVERITY.find((worst) => own.some(({ severity }) => severity === worst)),
      },
      svg("path", { d: outline }),
      paired && svg("path", { d: outline, transform: "matrix(-1 0 0 1 60 0)" }),
    ),
  );
  const marks = places.map(({ own, spots, drop }) => [
    own.slice(0, spots.length).map((wound, n) => numberAt(spots[n], wounds.indexOf(wound) + 1)),
    own.some(({ bleeds_every }) => bleeds_every) &&
      svg("path", { class: "rc-drop", d: DROP, transform: `translate(${drop})` }),
  ]);
  return svg(
    "svg",
    { class: ["rc-body", `rc-body-${size}`], viewBox: "0 0 60 128", role: "img", "aria-label": label },
    svg("title", null, label),
    shapes,
    size === "large" && marks,
  );
}

/** @type {(spot: Spot, number: number) => SVGElement} */
function numberAt(spot, number) {
  return svg(
    "g",
    { class: "rc-wound-mark", transform: `translate(${spot})` },
    svg("circle", { r: 4.6 }),
    svg("text", { y: 2.3 }, number),
  );
}
