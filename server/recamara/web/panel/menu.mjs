/** The menu beside a character's name: what the GM seldom does to them. A host adds its own items with `menu`. */

import { h } from "../kit/dom.mjs";
import { mountForm } from "../kit/forms/form.mjs";
import { t } from "../kit/i18n.mjs";
import { menuItem, menuView } from "../kit/menu.mjs";

/** @import { MountFor } from "../kit/forms/acting.mjs" */
/** @import { PanelContext } from "./context.mjs" */

/** @param {PanelContext<{}>} context */
export function characterMenu({ character, host, sender, openForm }) {
  const { id, name, hidden } = character;
  const toggleHidden = () =>
    sender.run(() => ({ type: "edit_character", character: id, changes: { hidden: !hidden } }));
  return menuView(
    t("menu.of", { name }),
    menuItem("hide", t(hidden ? "menu.reveal" : "menu.hide"), toggleHidden),
    menuItem("copy", t("menu.copy"), () => openForm(mountCopy)),
    host.menu?.(character),
    menuItem("delete", t("common.delete"), () => openForm(mountDelete)),
  );
}

/** @type {MountFor} */
function mountCopy(root, client, { character, onclose }) {
  const name = client.state?.characters[character]?.name;
  return mountForm(root, client, {
    initial: { count: 3 },
    body: (draft) => [
      h("p", { class: "rc-question" }, t("menu.copy_title", { name })),
      draft.numberField("count", t("menu.copies"), { hint: t("menu.copy_hint") }),
    ],
    action: t("menu.copy"),
    send: (draft) =>
      client.send({ type: "copy_character", character, count: draft.whole("count") ?? draft.refuse("count", "blank") }),
    onclose,
  });
}

/** @type {MountFor} */
function mountDelete(root, client, { character, onclose }) {
  const name = client.state?.characters[character]?.name;
  function body() {
    const clues = Object.values(client.state?.clues ?? {});
    const count = clues.filter(({ found_by, shared }) => !shared && found_by.includes(character)).length;
    return [
      h("p", { class: "rc-question" }, t("menu.delete_title", { name })),
      h("p", null, t("menu.delete_text")),
      count > 0 && h("p", { class: "rc-notice rc-warn" }, t("panel.holds_clues", { name, count })),
    ];
  }
  const send = () => client.send({ type: "delete_character", character });
  return mountForm(root, client, { body, action: t("common.delete"), danger: true, send, onclose });
}
