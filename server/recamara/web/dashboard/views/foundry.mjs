/** The way from here to a first token in Foundry. It is folded until it is wanted. */

import { h } from "../../kit/dom.mjs";
import { tag } from "../../kit/widgets.mjs";
import { Asked } from "../shell/connection.mjs";
import { notifyRefusal } from "../shell/toasts.mjs";
import { copyField } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @param {Connection} connection
 * @param {() => unknown} [onlink] Called when a link has been made.
 * @returns {() => HTMLElement} Draws the steps as they now are.
 */
export function foundrySteps(connection, onlink) {
  const host = new Asked(connection, { type: "host" });
  /** @type {string | undefined} */
  let link;

  async function makeLink() {
    const query = /** @type {const} */ ({ type: "create_link", role: "gm", label: "Foundry", origin: location.origin });
    link = (await connection.ask(query).catch(notifyRefusal))?.url;
    connection.redraw();
    onlink?.();
  }

  function install() {
    if (host.result?.foundry !== "installed") return installByHand("system");
    return [
      h("p", { class: "rc-notice rc-good" }, say("foundry.installed")),
      fold("elsewhere", say("foundry.elsewhere"), installByHand("system")),
    ];
  }

  const paste = () => [
    h("p", null, say("foundry.paste")),
    link
      ? [copyField("url", say("links.link"), link), h("p", { class: "hint" }, say("links.gm_warning"))]
      : h("button", { class: "rc-primary", "data-do": "foundry_link", onclick: makeLink }, say("foundry.make_link")),
  ];

  return () =>
    h(
      "details",
      { class: "foundry", "data-fold": "foundry", ontoggle: (event) => event.currentTarget.open && host.refresh() },
      h("summary", null, say("foundry.open")),
      h(
        "ol",
        { class: "steps" },
        h("li", null, install()),
        h("li", null, h("p", null, say("foundry.world"))),
        h("li", null, paste()),
        h("li", null, h("p", null, say("foundry.actors"))),
      ),
      fold("module", say("foundry.has_system"), installByHand("module"), h("p", null, say("foundry.enable"))),
    );
}

/** @param {Connection} connection */
export function foundryStatus({ client, presence }) {
  const linked = client.status === "connected" && presence?.bridge;
  return tag(say(linked ? "foundry.on" : "foundry.off"), linked ? "good" : undefined);
}

/** @param {"system" | "module"} kind */
function installByHand(kind) {
  const zip = h("a", { href: `/${kind}.zip`, download: true }, `${kind}.zip`);
  return [
    h("p", null, say(`foundry.${kind}.install`)),
    copyField(`${kind}_manifest`, say("foundry.manifest"), `${location.origin}/${kind}/${kind}.json`),
    h("p", { class: "hint" }, say("foundry.unzip", { folder: `Data/${kind}s/recamara` }), " ", zip),
  ];
}

/** @type {(name: string, summary: string, ...children: Child[]) => HTMLElement} */
const fold = (name, summary, ...children) =>
  h(
    "details",
    { key: name, "data-fold": name },
    h("summary", null, summary),
    h("div", { class: "rc-stack" }, children),
  );
