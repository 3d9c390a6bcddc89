/** Leaving no key and no draft behind on a borrowed computer or phone. */

import { h } from "../../kit/dom.mjs";
import { draftsOf } from "../../kit/forms/drafts.mjs";
import { t } from "../../kit/i18n.mjs";
import { forgetToken } from "./address.mjs";
import { askFirst } from "./dialogs.mjs";
import { say } from "./words.mjs";

/** @param {import("./connection.mjs").Connection} connection */
export function forgetLinkButton(connection) {
  const drafts = draftsOf(connection.client);
  const onclick = () =>
    askFirst(connection, {
      title: say("access.forget"),
      consequence: [
        h("p", null, say("access.forget_text")),
        drafts?.count ? h("p", { class: "rc-notice rc-warn" }, t("drafts.erased", { count: drafts.count })) : null,
      ],
      action: say("access.forget"),
      async send() {
        drafts?.erase();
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
