/** An evening's recap in words: the same on the page, in a file and in the chat. */

import { clockText, labelled, language, listText, t, term } from "../../kit/i18n.mjs";
import { markdownLiteral } from "../../kit/text.mjs";

/**
 * @typedef {{lead: string, text: string}} Item
 * @typedef {{number: number, title: string, dateline: string, sections: {name: string, heading: string, items: Item[]}[]}} Told
 */

/**
 * @param {Wire.RecapResult} recap
 * @returns {Told}
 */
export function tellRecap(recap) {
  const { number, at, clock, calendar, met, clues, fights, hurt, complete, lines = [], contests = [] } = recap;
  const played = new Date(at).toLocaleDateString(language(), { dateStyle: "long" });
  const dead = hurt.filter(({ condition }) => condition === "dead");
  const parts = {
    lines: lines.map(lineItem),
    clues: clues.map(clueItem),
    met: namesItem(met),
    contests: contests.map(contestItem),
    fights: fights.map(fightItem),
    hurt: hurt.filter((person) => !dead.includes(person)).map(hurtItem),
    dead: namesItem(dead.map(({ name }) => name)),
  };
  const sections = Object.entries(parts)
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => ({ name, heading: t(`recap.section.${name}`), items }));
  const dateline = [
    t("recap.dateline", { played, time: clockText(clock, calendar) }),
    sections.length === 0 && t("recap.quiet"),
    !complete && t("recap.incomplete"),
  ];
  return { number, title: t("recap.title", { number }), dateline: dateline.filter(Boolean).join(" "), sections };
}

/** @param {string[]} names */
const namesItem = (names) => (names.length > 0 ? [{ lead: "", text: `${listText(names)}.` }] : []);

/** @param {Wire.RecapLine} line */
function lineItem({ text, to = [], aside }) {
  const lead = aside ? t("event.narrated.aside") : to.length > 0 ? t("recap.only_to", { names: listText(to) }) : "";
  return { lead, text: text.replace(/\n+/g, "\n") };
}

/** @param {Wire.RecapClue} clue */
function clueItem({ title, place, text, found_by }) {
  return { lead: [title, place, listText(found_by)].filter(Boolean).join(" · "), text: text.replace(/\n+/g, "\n") };
}

/** @param {Wire.RecapContest} contest */
function contestItem({ pursuer, quarry, caught }) {
  const result = t(`event.contest_ended.${caught ? "caught" : "escaped"}`, { character: pursuer, target: quarry });
  return { lead: "", text: `${result}.` };
}

/** @param {Wire.RecapFight} fight */
function fightItem({ people, rounds, shots, clicks, fallen }) {
  const about = (/** @type {string} */ key, /** @type {string[]} */ names) =>
    names.length > 0 && t(key, { count: names.length, names: listText(names) });
  const length = [t("recap.rounds", { count: rounds }), ...(shots ? [t("recap.shots", { count: shots })] : [])];
  const sentences = [
    labelled(listText(people), `${listText(length)}.`),
    about("recap.clicked", clicks),
    about("recap.fell", fallen),
  ];
  return { lead: "", text: sentences.filter(Boolean).join(" ") };
}

/** @param {Wire.RecapHurt} person */
function hurtItem({ name, lost, condition }) {
  const facts = [
    lost > 0 && t("recap.lost", { count: lost }),
    condition && condition !== "fine" && term("condition", condition),
  ];
  return { lead: name, text: facts.filter(Boolean).join(" · ") };
}

/** @param {Told} told */
export function recapMarkdown({ title, dateline, sections }) {
  const bullet = (/** @type {Item} */ { lead, text }) =>
    `- ${lead && `**${markdownLiteral(lead)}:** `}${markdownLiteral(text)}\n`;
  const parts = sections.map(({ heading, items }) => `\n## ${heading}\n\n${items.map(bullet).join("")}`);
  return [`# ${title}\n\n${dateline}\n`, ...parts].join("");
}

/** @param {Told} told */
export function recapPlain({ title, dateline, sections }) {
  const bullet = (/** @type {Item} */ { lead, text }) => `• ${lead ? labelled(lead, text) : text}`;
  const parts = sections.map(({ heading, items }) =>
    [heading.toLocaleUpperCase(language()), ...items.map(bullet)].join("\n"),
  );
  return [`${title}\n${dateline}`, ...parts].join("\n\n");
}
