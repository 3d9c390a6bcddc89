/**
 * The GM's side of creation: the characters that players are making, to approve or send back, and the form for a random
 * one.
 */

import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { KeptForms } from "../../kit/forms/drafts.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { language, t, term, traitName } from "../../kit/i18n.mjs";
import { userName } from "../../kit/text.mjs";
import { foldView, tag } from "../../kit/widgets.mjs";
import { rollLines } from "../cards/narration.mjs";
import { proofView } from "./steps.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/** @param {Wire.StateView | null | undefined} state */
export function awaitingApproval(state) {
  return Object.values(state?.creations ?? {}).filter(({ step }) => step === "submitted");
}

export class Approvals {
  #client;
  #sender;
  #kept;
  #redraw;
  /** @type {string | null} The player whose character the GM is being asked about discarding. */
  #discarding = null;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.#client = client;
    this.#redraw = redraw;
    this.#sender = new Sender(client, redraw);
    this.#kept = new KeptForms(client, redraw);
  }

  destroy() {
    this.#kept.release();
  }

  /**
   * Make way for a character whom the GM has turned to.
   * @param {Element} panel
   */
  fold(panel) {
    this.#discarding = null;
    for (const open of panel.querySelectorAll(".rc-approval[open]")) open.removeAttribute("open");
  }

  view() {
    const { role, state, rulebook } = this.#client;
    const creations = Object.values(state?.creations ?? {});
    if (role !== "gm" || !rulebook || creations.length === 0) return null;
    const items = creations.map((creation) => this.#item(creation, rulebook));
    return h("div", { class: "rc-approvals" }, items, this.#sender.notice());
  }

  /** @type {(creation: Wire.CreationView, rulebook: Wire.RulebookResult) => HTMLElement} */
  #item(creation, rulebook) {
    const { id: user, step, method, sheet, abandoned = [] } = creation;
    const submitted = step === "submitted";
    const words = { player: userName(user), name: sheet.name };
    return h(
      "details",
      // A key of its own makes it a new element, which opens unless a fight needs the room.
      {
        class: ["rc-approval", submitted && "rc-due"],
        key: `${user} ${submitted}`,
        "data-user": user,
        open: submitted && !this.#client.state?.encounter,
      },
      h(
        "summary",
        null,
        submitted ? t("creation.handed_in", words) : t("creation.under_way", words),
        tag(t(`creation.method.${method}`)),
        abandoned.length > 0 && tag(t("creation.fresh_starts", { count: abandoned.length }), "warn"),
      ),
      h(
        "div",
        { class: "rc-stack" },
        submitted && this.#verdictView(user, rulebook),
        recordView(creation, rulebook, !submitted),
        submitted && proofView(creation, rulebook),
        this.#discardView(user),
      ),
    );
  }

  /** @param {string} user */
  #discardView(user) {
    /** @type {(asking: string | null) => () => void} */
    const ask = (asking) => () => {
      this.#discarding = asking;
      this.#redraw();
    };
    const asked = this.#discarding === user;
    const question = t("creation.discard_question", { player: userName(user) });
    // The first button stays the same element, so the focus, and a second click, fall on keeping the character.
    return h(
      "div",
      { class: "rc-row", key: "discard" },
      asked
        ? h("button", { class: "rc-small", onclick: ask(null) }, t("creation.keep_it"))
        : h("button", { class: "rc-small rc-danger", onclick: ask(user) }, t("creation.discard")),
      asked && [
        this.#button("rc-small rc-danger", t("creation.discard"), { type: "discard_creation", user }, ask(null)),
        h("span", { role: "alert" }, question),
      ],
    );
  }

  /** @type {(user: string, rulebook: Wire.RulebookResult) => HTMLElement} */
  #verdictView(user, rulebook) {
    const note = /** @type {const} */ (`note ${user}`);
    /** @type {import("../../kit/forms/form-state.mjs").FormState<Record<typeof note, string>>} */
    const draft = this.#kept.of({ form: "verdict", id: user }, [note]);
    const [text, done] = [draft.text(note), () => draft.forget(note)];
    return h(
      "div",
      { class: "rc-line" },
      this.#button("rc-primary", t("creation.approve"), { type: "approve_creation", user }, done),
      draft.field(note, t("creation.note"), textLimit(rulebook, "return_creation.text")),
      this.#button("", t("creation.send_back"), { type: "return_creation", user, text }, done),
    );
  }

  /** @type {(look: string, label: string, command: Wire.AnyCommand, done?: () => void) => HTMLElement} */
  #button(look, label, command, done) {
    const onclick = () => this.#sender.run(() => command, done);
    return h("button", { class: look, key: command.type, "data-do": command.type, onclick }, label);
  }
}

/** @type {(creation: Wire.CreationView, rulebook: Wire.RulebookResult, open: boolean) => Child} */
function recordView({ rolls = [], abandoned = [] }, rulebook, open) {
  const thrownAway = abandoned.map((attributes, index) => {
    const scores = Object.entries(attributes).map(([id, score]) => `${traitName(id, rulebook)} ${score}`);
    return t("creation.abandoned", { number: index + 1, scores: scores.join(", ") });
  });
  const lines = [...rollLines(rolls, rulebook), ...thrownAway].map((line) => h("p", { class: "rc-notes" }, line));
  return lines.length > 0 && foldView("rolls", t("creation.every_roll"), h("div", null, lines), { open });
}

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{onclose: (made: string | null) => unknown}} options `onclose` gets the character's id, if one was made.
 */
export function mountGenerate(root, client, { onclose }) {
  const rulebook = /** @type {Wire.RulebookResult} */ (client.rulebook);
  const character = randomId();
  const professions = rulebook.professions
    .map((id) => /** @type {[string, string]} */ ([id, term("profession", id, rulebook)]))
    .sort(([, one], [, other]) => one.localeCompare(other, language()));
  return mountForm(root, client, {
    initial: { name: "", profession: "" },
    body: (draft) => [
      h(
        "div",
        { class: "rc-fields" },
        draft.select("profession", t("field.profession"), [["", t("creation.at_random")], ...professions]),
        draft.field("name", t("field.name"), {
          placeholder: t("creation.at_random"),
          ...textLimit(rulebook, "generate_character.name"),
        }),
      ),
      h("p", { class: "rc-hint" }, t("creation.generate_hint")),
    ],
    send(draft) {
      const [name, profession] = [draft.text("name").trim() || null, draft.text("profession") || null];
      return client.send({ type: "generate_character", character, name, profession });
    },
    action: t("creation.generate_action"),
    onclose: (sent) => onclose(sent ? character : null),
  });
}
