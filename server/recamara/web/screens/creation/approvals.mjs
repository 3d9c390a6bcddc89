/** The GM's list of the characters that players are making, with every roll, to approve or send back. */

import { h } from "../../kit/dom.mjs";
import { KeptForms } from "../../kit/forms/kept-forms.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { t, traitName } from "../../kit/i18n.mjs";
import { userName } from "../../kit/users.mjs";
import { tag } from "../../kit/widgets.mjs";
import { rollLines } from "../cards/creation-narration.mjs";
import { foldView } from "../rolls/roll-fields.mjs";
import { proofView } from "./details.mjs";

/** @param {Wire.StateView | null | undefined} state */
export function awaitingApproval(state) {
  return Object.values(state?.creations ?? {}).filter(({ step }) => step === "submitted");
}

export class Approvals {
  #client;
  #sender;
  #kept;

  /**
   * @param {import("../../kit/client/client.mjs").Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.#client = client;
    this.#sender = new Sender(client, redraw);
    this.#kept = new KeptForms(client, redraw);
  }

  destroy() {
    this.#kept.release();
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
        h("div", null, this.#button("rc-small rc-danger", t("creation.discard"), { type: "discard_creation", user })),
      ),
    );
  }

  /** @type {(user: string, rulebook: Wire.RulebookResult) => HTMLElement} */
  #verdictView(user, rulebook) {
    const note = `note ${user}`;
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

/** @type {(creation: Wire.CreationView, rulebook: Wire.RulebookResult, open: boolean) => import("../../kit/dom.mjs").Child} */
function recordView({ rolls = [], abandoned = [] }, rulebook, open) {
  const thrownAway = abandoned.map((attributes, index) => {
    const scores = Object.entries(attributes).map(([id, score]) => `${traitName(id, rulebook)} ${score}`);
    return t("creation.abandoned", { number: index + 1, scores: scores.join(", ") });
  });
  const lines = [...rollLines(rolls, rulebook), ...thrownAway].map((line) => h("p", { class: "rc-notes" }, line));
  return lines.length > 0 && foldView("rolls", t("creation.every_roll"), h("div", null, lines), { open });
}
