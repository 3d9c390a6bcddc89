/** The GM's window: the link, what to do next, the actors, undo and Diagnose. */

import { parseLink } from "/web/kit/client/client.mjs";
import { h, patch } from "/web/kit/dom.mjs";
import { t, term } from "/web/kit/i18n.mjs";
import { mountArmoury } from "/web/screens/armoury/armoury.mjs";
import { underSystem, worldIsLinked } from "../base/package.mjs";
import { attempt, explain, say } from "../base/words.mjs";
import { advice, currentCandidate, openDashboard, unlink, useLink } from "../bridge/gm.mjs";
import { connected, connection } from "../connection/connection.mjs";
import { actorList } from "./actor-list.mjs";
import { diagnose, reportOf } from "./diagnose.mjs";
import { directingTools, openClock, openUndo } from "./dialogs.mjs";
import { ownDrafts } from "./drafts.mjs";
import { defineWindow } from "./window.mjs";

const armouryWindow = defineWindow("armoury", { width: 680, top: 60 }, (root) => mountArmoury(root, connected()));

/** What is on show besides the state of things. It is forgotten when the window closes. */
class TableView {
  /** @type {Awaited<ReturnType<typeof useLink>>} Why the link just pasted was not taken. */
  refusal = null;
  /** @type {import("./diagnose.mjs").Finding[]} */
  findings = [];
  diagnosing = false;
  /** What was last copied, so that the GM can read what they are about to send. */
  report = "";
  /** What the GM has been told that disconnecting will cost. */
  warning = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  draw() {
    const status = connection.status();
    const online = status === "connected";
    const mismatch = online && currentCandidate()?.mismatch;
    patch(
      this.root,
      this.#status(status),
      mismatch && h("p", { class: "rc-notice rc-warn", key: "version" }, mismatch),
      online && [this.#tools(), this.#nextSteps(), this.#actors()],
      this.#link(online),
      this.#diagnosis(),
    );
  }

  /** @param {import("../connection/connection.mjs").Status} status */
  #status(status) {
    const { client } = connection;
    const tone = { connected: "rc-good", unlinked: "", connecting: "" }[String(status)] ?? "rc-warn";
    return h(
      "div",
      { class: ["rc-notice", "rc-stack", tone], role: "status" },
      h("strong", null, say(`status.${status}`)),
      status === "connected" && client
        ? h(
            "p",
            null,
            say("table.connected_to", { table: client.table, game: term("game", client.state.game, client.rulebook) }),
          )
        : (status === "unlinked" ? [say("link.first")] : advice()).map((line) => h("p", null, line)),
      status === "wrong_world" &&
        h("button", { onclick: () => currentCandidate()?.stand(true) }, say("link.take_over")),
      status === "server_down" && h("button", { onclick: () => currentCandidate()?.client.retry() }, say("link.retry")),
    );
  }

  #tools() {
    return h(
      "div",
      { class: "rc-row", key: "tools" },
      h("button", { class: "rc-primary", onclick: openDashboard }, say("table.dashboard")),
      h("button", { onclick: () => attempt(openUndo) }, say("table.undo")),
      h("button", { "data-open": "clock", onclick: () => attempt(openClock) }, say("table.clock")),
      h("button", { "data-open": "armoury", onclick: () => attempt(armouryWindow.open) }, say("armoury.title")),
      directingTools(connected()),
    );
  }

  #nextSteps() {
    const first = underSystem() ? ["actor", "owner", "token"] : ["characters", "tokens", "panel"];
    const steps = [...first, "combat"].map((step) => h("li", null, say(`next.${step}`)));
    const fresh = !Object.values(connection.client?.state.characters ?? {}).some((character) => character.actor_uuid);
    return h("details", { key: "next", open: fresh }, h("summary", null, say("next.title")), h("ol", null, steps));
  }

  /** Under our system each actor has its character already. */
  #actors() {
    if (underSystem()) return null;
    const actors = game.actors.contents.toSorted((a, b) => a.name.localeCompare(b.name));
    return section("actors", actors.length ? actorList(actors) : h("p", { class: "rc-muted" }, say("table.no_actors")));
  }

  /** @param {boolean} online */
  #link(online) {
    const onsubmit = (/** @type {SubmitEvent & {currentTarget: HTMLFormElement}} */ event) => {
      event.preventDefault();
      this.#connect(event.currentTarget, event.submitter?.dataset.do === "take_over");
    };
    const form = h(
      "form",
      { class: "rc-stack", onsubmit },
      h(
        "label",
        { class: "rc-field" },
        h("span", null, say("link.label")),
        h("input", { name: "link", autocomplete: "off", placeholder: "http://127.0.0.1:8765/t/…/#token=…" }),
      ),
      this.refusal && h("div", { class: "rc-notice rc-bad", role: "alert" }, this.refusal.lines.join(" ")),
      this.warning &&
        h("p", { class: "rc-notice rc-warn", role: "alert" }, this.warning, " ", say("link.disconnect_again")),
      h(
        "div",
        { class: "rc-row" },
        h("button", { type: "submit", class: !online && "rc-primary" }, say("link.connect")),
        this.refusal?.status === "wrong_world" &&
          h("button", { type: "submit", "data-do": "take_over" }, say("link.take_over")),
        (currentCandidate() || worldIsLinked()) &&
          h("button", { onclick: () => attempt(() => this.#disconnect()) }, say("link.disconnect")),
      ),
    );
    return online ? h("details", { key: "link" }, h("summary", null, say("link.change")), form) : form;
  }

  /**
   * @param {HTMLFormElement} form
   * @param {boolean} takeOver
   */
  async #connect(form, takeOver) {
    this.refusal = null;
    this.draw();
    try {
      this.refusal = await useLink(parseLink(String(new FormData(form).get("link"))), takeOver);
      if (!this.refusal) form.reset();
    } catch (error) {
      this.refusal = { status: "refused", lines: [explain(error)] };
    }
    this.draw();
  }

  async #disconnect() {
    const drafts = ownDrafts();
    const fighting = connection.client?.state?.encounter || game.combats.some(({ started }) => started);
    const costs = [fighting && say("link.in_a_fight"), drafts.count && t("drafts.erased", { count: drafts.count })];
    const warning = costs.filter(Boolean).join(" ");
    const agreed = !warning || warning === this.warning;
    this.warning = agreed ? "" : warning;
    this.draw();
    if (!agreed) return;
    drafts.erase();
    await unlink();
  }

  #diagnosis() {
    /** @param {import("./diagnose.mjs").Finding} finding */
    const line = ({ check, verdict, text }) =>
      h(
        "li",
        { "data-check": check, "data-verdict": verdict },
        h("strong", null, `${say(`diagnose.${verdict}`)} · ${say(`diagnose.${check}.name`)}`),
        text && h("p", null, text),
      );
    /** @type {(name: string, label: string, onclick: () => unknown) => HTMLElement} */
    const button = (name, label, onclick) =>
      h("button", { "data-do": name, disabled: this.diagnosing, onclick }, say(`diagnose.${label}`));
    return h(
      "div",
      { class: "rc-stack", key: "diagnosis" },
      h(
        "div",
        { class: "rc-row" },
        button("diagnose", "run", () => this.#diagnose()),
        this.findings.length > 0 && button("copy_report", "copy", () => this.#copyReport()),
      ),
      this.report &&
        h(
          "label",
          { class: "rc-field", key: this.report },
          h("span", { role: "status" }, say("diagnose.copied")),
          h("textarea", { name: "report", rows: 6, readonly: true }, this.report),
        ),
      h("ul", { class: "recamara-findings", "aria-live": "polite" }, this.findings.map(line)),
    );
  }

  /** `navigator.clipboard` is missing on plain-http pages, which many a Foundry is. */
  #copyReport() {
    this.report = reportOf(this.findings);
    this.draw();
    this.root.querySelector("textarea")?.select();
    document.execCommand("copy");
  }

  async #diagnose() {
    Object.assign(this, { findings: [], diagnosing: true, report: "" });
    this.draw();
    for await (const finding of diagnose()) {
      this.findings.push(finding);
      this.draw();
    }
    this.diagnosing = false;
    this.draw();
  }
}

/**
 * @param {string} name
 * @param {...import("/web/kit/dom.mjs").Child} children
 */
function section(name, ...children) {
  return h(
    "section",
    { class: "rc-stack", key: name },
    h("h3", { class: "rc-heading" }, say(`table.${name}`)),
    children,
  );
}

const tableWindow = defineWindow("table", { width: 500, top: 60 }, (root) => {
  const view = new TableView(root);
  return { destroy: connection.watch(() => view.draw()) };
});

export function openTable() {
  return tableWindow.open();
}
