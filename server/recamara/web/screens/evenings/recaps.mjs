/** The evenings played so far, each with its recap. The GM ends one here. */

import { download, h, patch } from "../../kit/dom.mjs";
import { reveal } from "../../kit/forms/form.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { listText, t } from "../../kit/i18n.mjs";
import { mountNarrate } from "./narrate.mjs";
import { recapMarkdown, recapPlain, tellRecap } from "./recap-text.mjs";

/** @import { Option } from "../../kit/forms/form-state.mjs" */

const PAGE = 500;

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{post?: (text: string) => Promise<unknown>}} [host] `post` puts text in a chat that everyone reads.
 */
function mountRecaps(root, client, { post } = {}) {
  const element = root.appendChild(
    h("section", { class: "recamara rc-recaps rc-stack", "aria-label": t("topic.evenings") }),
  );
  /** @type {FormState<{evening: string, audience: string}>} */
  const draft = new FormState(() => read(false));
  const sender = new Sender(client, redraw);
  /** @type {Option[]} Newest first, by the entry that ended each. */
  let evenings = [];
  /** @type {import("./recap-text.mjs").Told | null} */
  let shown = null;
  let latestRead = 0;
  let done = "";
  const leaf = h("div", { class: "rc-recap-adding" });
  /** @type {import("../../kit/forms/form.mjs").Mounted | undefined} */
  let adding;
  root.append(leaf);

  /** @param {number} evening */
  function addTo(evening) {
    adding?.destroy();
    adding = mountNarrate(leaf, client, { evening, onclose: redraw });
    reveal(leaf.querySelector("textarea"));
  }

  /** @param {string} audience */
  async function fetchRecap(audience) {
    const seq = Number(draft.choice("evening", evenings));
    const user = audience.startsWith("user:") ? audience.slice("user:".length) : null;
    return tellRecap(await client.ask({ type: "recap", seq, public: audience === "public", user }));
  }

  /** @param {boolean} relist */
  async function read(relist) {
    const mine = ++latestRead;
    done = "";
    try {
      if (relist) evenings = await listEvenings(client);
      const recap = evenings.length > 0 ? await fetchRecap(draft.choice("audience", audiences(client))) : null;
      if (mine === latestRead) shown = recap;
      redraw();
    } catch (error) {
      if (mine === latestRead) await sender.attempt(() => Promise.reject(error));
    }
  }

  /** @type {(name: string, act: () => Promise<unknown>, look?: string) => HTMLElement} */
  function button(name, act, look) {
    const onclick = () =>
      sender.attempt(async () => {
        await act();
        done = ["copy", "post"].includes(name) ? t(`recap.done.${name}`) : "";
      });
    return h("button", { class: look, "data-do": name, "aria-disabled": sender.busy, onclick }, t(`recap.do.${name}`));
  }

  /** @param {import("./recap-text.mjs").Told} told */
  function toolsView(told) {
    const file = `${client.table} - ${told.title}.md`;
    return h(
      "div",
      { class: "rc-row", key: "tools" },
      client.role === "gm" && button("add_line", async () => addTo(told.number)),
      button("download", async () => download(file, [recapMarkdown(told)])),
      navigator.clipboard && button("copy", () => navigator.clipboard.writeText(recapPlain(told))),
      // Whichever recap is on show, the chat gets the whole table's.
      post && client.role === "gm" && button("post", async () => post(recapPlain(await fetchRecap("public")))),
      h("span", { class: "rc-hint", role: "status" }, done),
    );
  }

  function redraw() {
    const gm = client.role === "gm";
    patch(
      element,
      h(
        "div",
        { class: "rc-recaps-head" },
        evenings.length > 1 && draft.select("evening", t("recap.evening"), evenings),
        gm && shown && draft.select("audience", t("recap.audience"), audiences(client)),
        gm && button("end_evening", () => client.send({ type: "end_evening" }), "rc-primary"),
      ),
      sender.notice(),
      shown
        ? [recapView(shown), toolsView(shown)]
        : h("p", { class: "rc-muted" }, t(gm ? "recap.none_gm" : "recap.none")),
    );
  }

  function relist() {
    draft.forget("evening");
    void read(true);
  }

  const stops = [
    client.on(
      "entry",
      ({ events }) => events.some(({ type }) => type === "evening_ended" || type === "undone") && relist(),
    ),
    client.on("entry", ({ events }) => events.some(({ type }) => type === "recap_added") && read(false)),
    client.on("welcome", relist),
  ];
  redraw();
  if (client.status === "connected" || client.isCopy) relist();
  return {
    destroy() {
      for (const stop of stops) stop();
      adding?.destroy();
      leaf.remove();
      element.remove();
    },
  };
}

/**
 * @param {import("../../kit/client/client.mjs").Client} client
 * @returns {Promise<Option[]>}
 */
async function listEvenings(client) {
  /** @type {Wire.Entry[]} The lines that were added to recaps are among them. */
  const entries = [];
  /** @type {number | null | undefined} */
  let before;
  do {
    const page = await client.ask({ type: "history", topics: ["evenings"], text: "", limit: PAGE, before });
    entries.unshift(...page.entries);
    before = page.before;
  } while (before);
  return entries.toReversed().flatMap(({ seq, undone, events: [event] }) => {
    if (undone || event.type !== "evening_ended") return [];
    return [/** @type {Option} */ ([String(seq), t("recap.title", { number: event.number })])];
  });
}

/**
 * A player has only their own. The GM starts from the one that is safe to pass round.
 * @param {import("../../kit/client/client.mjs").Client} client
 * @returns {Option[]}
 */
function audiences({ role, state }) {
  if (role !== "gm") return [["own", ""]];
  const played = Object.values(state?.characters ?? {}).flatMap(({ owners, name }) =>
    owners.map((user) => ({ user, name })),
  );
  /** @type {Option[]} */
  const players = [...Map.groupBy(played, ({ user }) => user)].map(([user, theirs]) => [
    `user:${user}`,
    listText(theirs.map(({ name }) => name)),
  ]);
  return [["public", t("recap.for_table")], ...players, ["own", t("recap.for_gm")]];
}

/** @param {import("./recap-text.mjs").Told} told */
function recapView({ title, dateline, sections }) {
  const item = (/** @type {import("./recap-text.mjs").Item} */ { lead, text }) =>
    h("li", null, lead && h("strong", null, lead, " "), text);
  return h(
    "article",
    { class: "rc-recap" },
    h("h3", null, title),
    h("p", { class: "rc-muted" }, dateline),
    sections.map(({ name, heading, items }) =>
      h(
        "section",
        { key: name, "data-section": name },
        h("h4", { class: "rc-heading" }, heading),
        h("ul", null, items.map(item)),
      ),
    ),
  );
}

// The recaps, as a page of the casebook or of a case file. They are asked for only once someone turns to them.

/** Where they go. */
export const eveningsSlot = () => h("div", { class: "rc-evenings", own: true });

/**
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {Parameters<typeof mountRecaps>[2]} [host]
 */
export function keepEvenings(client, host) {
  const holder = h("div");
  /** @type {ReturnType<typeof mountRecaps> | undefined} */
  let recaps;
  return {
    /** @param {Element} page They go in its slot, if it has one. */
    showIn(page) {
      const slot = page.querySelector(".rc-evenings");
      if (!slot || slot === holder.parentNode) return;
      recaps ??= mountRecaps(holder, client, host);
      slot.append(holder);
    },
    destroy: () => recaps?.destroy(),
  };
}
