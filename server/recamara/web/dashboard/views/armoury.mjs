/** The shared armoury as one of the GM's views. */

import { h, patch } from "../../kit/dom.mjs";
import { mountArmoury } from "../../screens/armoury/armoury.mjs";
import { viewHead } from "../shell/widgets.mjs";

/** @type {import("../shell/page.mjs").View} */
export function mountArmouryView(root, { client }) {
  const [head, folder] = [h("div"), h("div", { class: "folder" })];
  root.append(head, folder);
  const armoury = mountArmoury(folder, client);
  return () => {
    patch(head, viewHead("armoury"));
    armoury.redraw();
  };
}
