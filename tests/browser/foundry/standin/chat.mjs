/** Chat messages, the log with its pop-up copy, rolls, and Dice So Nice when the world has it. */

import { classes, Document, deleteAll } from "./documents.mjs";
import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, Strict, strict } from "./strict.mjs";
import { cleanHTML, element, enrich } from "./utils.mjs";

const TERM_FIELDS = { Die: ["number", "faces", "modifiers", "results"], OperatorTerm: ["operator"] };

export class Roll extends Strict {
  static fromData(data) {
    onlyKnown("Roll field", data, ["class", "options", "dice", "formula", "terms", "total", "evaluated"]);
    for (const term of data.terms) {
      onlyKnown(`${term.class} field`, term, ["class", "options", "evaluated", ...TERM_FIELDS[term.class]]);
      if (term.evaluated !== data.evaluated) fault("A roll mixes evaluated and unevaluated terms");
    }
    const dice = data.terms.filter((term) => term.class === "Die");
    const total = dice.flatMap((die) => die.results).reduce((sum, { result }) => sum + result, 0);
    if (total !== data.total) fault(`A roll of ${total} claims ${data.total}`);
    return Object.assign(new Roll(), { dice, total, toJSON: () => data });
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static defaults = { author: null, content: "", speaker: {}, whisper: [], rolls: [], sound: null, timestamp: null };

  constructor(data) {
    const rolls = (data.rolls ?? []).map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    const author = data.author ?? game.user.id;
    super({ timestamp: Date.now(), ...data, author, rolls, content: cleanHTML(data.content ?? "") });
  }

  get author() {
    return game.users.get(this._source.author);
  }
  get rolls() {
    return this._source.rolls.map((roll) => Roll.fromData(JSON.parse(roll)));
  }
  get visible() {
    return !this.whisper.length || this.author === game.user || this.whisper.includes(game.user.id);
  }

  async renderHTML() {
    const content = element("div.message-content", { innerHTML: this.content });
    enrich(content);
    const sender = element("span.message-sender", {}, this.speaker.alias ?? this.author.name);
    const header = element("header.message-header", {}, sender, game.user.isGM && element("a.message-delete", {}, "×"));
    const html = element("li.chat-message", { dataset: { messageId: this.id } }, header, content);
    html.classList.toggle("whisper", this.whisper.length > 0);
    Hooks.callAll("renderChatMessageHTML", this, html, {});
    return html;
  }
}

classes.ChatMessage = ChatMessage;

const copies = (id) => document.querySelectorAll(`[data-message-id="${id}"]`);

const BATCH = 100;
const log = document.getElementById("chat-log");
/** The messages that the log has not gone back to yet. */
let undrawn = [];

/** The log opens with the last hundred messages, and draws a hundred more whenever it is scrolled to the top. */
export async function drawChat() {
  undrawn = game.messages.contents.sort((one, other) => one.timestamp - other.timestamp);
  await chat.renderBatch(BATCH);
  log.scrollTop = log.scrollHeight;
  log.onscroll = () => log.scrollTop || chat.renderBatch(BATCH);
}

export const chat = strict("ui.chat", {
  element: log,
  async renderBatch(size) {
    const batch = undrawn.splice(-size).filter((message) => message.visible && game.messages.has(message.id));
    log.prepend(...(await Promise.all(batch.map((message) => message.renderHTML()))));
  },
  /** By timestamp, unless told before which message. If that one is not drawn, at the end. */
  async postOne(message, options = {}) {
    onlyKnown("postOne option", options, ["before", "notify"]);
    if (!message.visible) return;
    const before = options.before ?? game.messages.find((other) => other.timestamp > message.timestamp)?.id;
    const html = log.insertBefore(await message.renderHTML(), log.querySelector(`[data-message-id="${before}"]`));
    if (!html.nextSibling) log.scrollTop = log.scrollHeight;
    if (!options.notify || document.getElementById("sidebar").dataset.tab === "Chat") return;
    const popUp = await message.renderHTML();
    document.getElementById("chat-notifications").replaceChildren(popUp);
    setTimeout(() => popUp.remove(), 5000);
  },
  async updateMessage(message) {
    for (const copy of copies(message.id)) copy.replaceWith(await message.renderHTML());
  },
  async processMessage(text) {
    if (!Hooks.call("chatMessage", chat, text, { user: game.user.id, speaker: {} })) return;
    if (text.replace("<p>", "").startsWith("/")) throw new Error(`${text} is not a valid chat command`);
    await ChatMessage.create({ content: text });
  },
  async deleteMessage(id) {
    for (const copy of copies(id)) copy.remove();
  },
});

/** The GM's Clear Chat Log. */
export function clearChat() {
  const ids = game.messages.map((message) => message.id);
  return deleteAll("ChatMessage", null, ids);
}

/** Dice that roll until a test lands them. `colours` has the user whose colours each throw wore. */
export const diceTray = {
  thrown: [],
  colours: [],
  land() {
    landing.resolve(true);
    landing = Promise.withResolvers();
  },
};
let landing = Promise.withResolvers();

/** A user's "only my own dice", as its older versions store it and as its newer ones do. */
function watchesOnlyOwn() {
  const { onlyShowOwnDice, visibility } = game.user.getFlag("dice-so-nice", "settings") ?? {};
  return onlyShowOwnDice || visibility === "mine";
}

export const dice3d = strict("game.dice3d", {
  showForRoll(roll, user, synchronize) {
    if (synchronize) fault("These dice would be shown to everyone");
    if (user !== game.user && watchesOnlyOwn()) return Promise.resolve(false);
    const context = { roll, user };
    Hooks.callAll("diceSoNiceRollStart", null, context);
    diceTray.thrown.push(...roll.dice);
    diceTray.colours.push(context.user.name);
    return landing.promise;
  },
  waitFor3DAnimationByMessageID: () => landing.promise,
});

export function listen() {
  Hooks.on("createChatMessage", (message) => {
    if (game.dice3d) for (const roll of message.rolls) dice3d.showForRoll(roll, message.author);
    chat.postOne(message, { notify: true });
  });
  Hooks.on("updateChatMessage", (message) => chat.updateMessage(message));
  Hooks.on("deleteChatMessage", (message) => chat.deleteMessage(message.id));
  const input = document.getElementById("chat-message");
  input.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    // The chat box is a rich text editor from v14 on.
    const text = game.release.generation >= 14 ? element("p", {}, input.value).outerHTML : input.value;
    input.value = "";
    chat.processMessage(text);
  };
}
