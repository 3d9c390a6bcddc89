/** The questions that wait for someone, as cards with buttons. */

import { h, patch } from "../../kit/dom.mjs";
import { keep, NOT_KEPT } from "../../kit/forms/drafts.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { drawing } from "../../kit/forms/form-values.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { absentFrom } from "../casebook/folders.mjs";
import { OddsWatch } from "../rolls/odds.mjs";
import { promptView } from "./prompt-view.mjs";
import { sureLeads } from "./search-prompt.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @typedef {(prompt: Wire.PromptView) => void} Answered */

/** @type {WeakMap<Client, Set<string>>} The prompts whose answer is on its way, from whichever copy of their card. */
const answering = new WeakMap();
/** @type {WeakMap<Client, Map<string, {roll: string, modifier: string}>>} Typed into each prompt, for one that follows it. */
const typedAhead = new WeakMap();
/** @type {WeakMap<Element, () => void>} A card keeps its own drawing alive, and the client holds neither. */
const drawings = new WeakMap();

/**
 * A card that follows the client by itself, and hides once the prompt has closed.
 * @param {Wire.PromptView} prompt
 * @param {Client} client
 * @param {Answered} [answered] Called when an answer from this card is accepted.
 */
export function promptCard({ id, kind }, client, answered) {
  const card = h("section", { class: "recamara rc-prompt", "data-prompt": id, "data-kind": kind });
  /** @type {import("./prompt-view.mjs").PromptForm["draft"]} */
  const draft = new FormState(redraw);
  const [sender, odds] = [new Sender(client, redraw), new OddsWatch(client, redraw)];
  const improvised = kind === "search" && client.role === "gm";
  const kept = improvised ? keep(client, { form: "answer", id }, draft, ["title", "text"]) : NOT_KEPT;
  const busy = answering.get(client) ?? new Set();
  answering.set(client, busy);
  const typed = typedAhead.get(client) ?? new Map();
  typedAhead.set(client, typed);

  function redraw() {
    const { state, rulebook, role } = client;
    const prompt = state?.prompts[id];
    card.hidden = !prompt;
    if (!state || !rulebook || !prompt) return patch(card);
    client.archive.need(...absentFrom(state, prompt.leads?.flatMap(({ clue }) => state.clues[clue] ?? []) ?? []));
    if (draft.touched) typed.set(id, { roll: draft.text("roll"), modifier: draft.text("modifier") });
    draft.startFrom({ ...typed.get(prompt.follows ?? ""), clues: sureLeads(prompt, state) });

    /** @param {() => Wire.AnyCommand} build */
    const send = async (build) => {
      if (busy.has(id)) return;
      busy.add(id);
      await sender.run(build, (command) => {
        // However else the search ends, a clue that was being made up waits among the drafts.
        if (command.type === "answer" && command.text) kept.discard();
        answered?.(prompt);
      });
      busy.delete(id);
    };
    const mayTypeDice = () => Boolean(prompt.may_type_dice);
    patch(
      card,
      drawing(() => promptView({ prompt, state, rulebook, gm: role === "gm", mayTypeDice, draft, odds, send })),
      sender.notice(),
    );
  }

  drawings.set(card, () => {
    if (!client.state?.prompts[id]) kept.release();
    redraw();
  });
  follow(client, new WeakRef(card));
  redraw();
  return card;
}

/**
 * Foundry throws chat messages away without a word, so a card cannot be relied on to unsubscribe.
 * @param {Client} client
 * @param {WeakRef<Element>} reference
 */
function follow(client, reference) {
  const stop = client.on("state", () => {
    const card = reference.deref();
    if (card) drawings.get(card)?.();
    else stop();
  });
}

/**
 * Keep `root` filled with the open prompts.
 * @param {Element} root
 * @param {Client} client
 * @param {(prompt: Wire.PromptView) => boolean} [filter]
 * @param {Answered} [answered]
 */
export function mountPrompts(root, client, filter = () => true, answered) {
  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();

  /** @param {Wire.PromptView[]} prompts */
  function show(prompts) {
    for (const [id, card] of cards) {
      if (prompts.some((prompt) => prompt.id === id)) continue;
      drawings.get(card)?.();
      card.remove();
      cards.delete(id);
      drawings.delete(card);
    }
    const fresh = prompts.filter(({ id }) => !cards.has(id));
    for (const prompt of fresh) cards.set(prompt.id, root.appendChild(promptCard(prompt, client, answered)));

    // Someone who has scrolled down would keep the table waiting, but someone who is typing is left to it.
    const theirs = fresh.find(({ options }) => options.length > 0);
    const typing = root.ownerDocument.activeElement?.matches(":read-write");
    if (theirs && !typing) cards.get(theirs.id)?.scrollIntoView({ block: "nearest" });
  }

  const refresh = () => show(Object.values(client.state?.prompts ?? {}).filter(filter));
  const stop = client.on("state", refresh);
  refresh();
  return {
    refresh,
    destroy() {
      stop();
      show([]);
    },
  };
}

/**
 * Put the focus where the first question that the user can answer begins: in its box for dice, or on a harmless choice.
 * @param {ParentNode} root
 */
export function goToQuestion(root) {
  reveal(root.querySelector(".rc-prompt :is([data-key=dice] input, [data-choice]:enabled:not(.rc-danger))"));
}
