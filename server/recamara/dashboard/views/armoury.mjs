/** The shared armoury as one of the GM's views. */

import { mountArmoury } from "/module/ui/armoury/armoury.mjs";
import { h, patch } from "/module/ui/dom.mjs";
import { viewHead } from "./layout.mjs";

/** @type {import("../page.mjs").View} */
export function mountArmouryView(root, { client }) {
  const [head, folder] = [h("div"), h("div", { class: "folder" })];
  root.append(head, folder);
  const armoury = mountArmoury(folder, client);
  return () => {
    patch(head, viewHead("armoury"));
    armoury.redraw();
  };
}
