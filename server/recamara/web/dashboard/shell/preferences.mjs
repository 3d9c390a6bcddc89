/**
 * What this browser keeps: its language and theme, which follow the system's until they are picked here, the click's
 * switch, and the link.
 */

import { h } from "../../kit/dom.mjs";
import { draftsOf } from "../../kit/forms/drafts.mjs";
import { language, loadLanguage, pickLanguage, t } from "../../kit/i18n.mjs";
import { browserStore, outlastsReload, tabStore } from "../../kit/storage.mjs";
import { forgetToken, fragment, takeFragment } from "./address.mjs";
import { askFirst } from "./dialogs.mjs";
import { icon } from "./widgets.mjs";
import { say } from "./words.mjs";

const LANGUAGE = "recamara.language";
const THEME = "recamara.theme";
const CLICK = "recamara.click";
const page = document.documentElement;

export async function applyPreferences() {
  const theme = browserStore.getItem(THEME);
  if (theme) page.dataset.theme = theme;
  // Foundry's language, which comes in the address, gives way only to one that was chosen here.
  if (fragment("lang")) tabStore.setItem(LANGUAGE, takeFragment("lang") ?? "");
  page.lang = pickLanguage(browserStore.getItem(LANGUAGE) ?? tabStore.getItem(LANGUAGE) ?? navigator.language);
  await loadLanguage(page.lang, `/web/dashboard/lang/${page.lang}.json`);
}

export const wantsClick = () => browserStore.getItem(CLICK) !== "off";

export function preferenceButtons() {
  const [other, name] = language() === "es" ? ["en", "English"] : ["es", "Español"];
  const switchLanguage = () => {
    browserStore.setItem(LANGUAGE, other);
    location.reload();
  };
  return h(
    "div",
    { class: "preferences" },
    outlastsReload &&
      h(
        "button",
        { class: "rc-quiet icon", lang: other, title: name, onclick: switchLanguage },
        other.toUpperCase(),
        h("span", { class: "rc-sr" }, ` ${name}`),
      ),
    h(
      "button",
      { class: "rc-quiet icon", "aria-label": say("theme"), title: say("theme"), onclick: switchTheme },
      icon("theme"),
    ),
    clickSwitch(),
  );
}

function clickSwitch() {
  /** @param {Event} event */
  const onclick = ({ currentTarget }) => {
    browserStore.setItem(CLICK, wantsClick() ? "off" : "on");
    const button = /** @type {Element} */ (currentTarget);
    button.setAttribute("aria-pressed", String(wantsClick()));
    button.replaceChildren(clickIcon());
  };
  const label = say("click_moment");
  const attributes = { "aria-label": label, title: label, "aria-pressed": wantsClick(), onclick };
  return h("button", { class: "rc-quiet icon", ...attributes }, clickIcon());
}

const clickIcon = () => icon(wantsClick() ? "sound" : "silence");

function switchTheme() {
  const dark = page.dataset.theme ? page.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = dark ? "light" : "dark";
  browserStore.setItem(THEME, page.dataset.theme);
}

/** @param {import("./connection.mjs").Connection} connection */
export function forgetLinkButton(connection) {
  const drafts = draftsOf(connection.client);
  const { outbox } = connection.client;
  const onclick = () =>
    askFirst(connection, {
      title: say("access.forget"),
      consequence: [
        h("p", null, say("access.forget_text")),
        drafts?.count ? h("p", { class: "rc-notice rc-warn" }, t("drafts.erased", { count: drafts.count })) : null,
        outbox?.items.length
          ? h("p", { class: "rc-notice rc-warn" }, t("outbox.erased", { count: outbox.items.length }))
          : null,
      ],
      action: say("access.forget"),
      async send() {
        drafts?.erase();
        outbox?.erase();
        forgetToken();
        location.reload();
      },
    });
  return h(
    "button",
    { class: "rc-quiet", "data-open": "forget", disabled: connection.impersonating, onclick },
    say("access.forget"),
  );
}
