/** The table's armoury, for the GM. */

import { mountArmoury } from "../../ui/armoury/armoury.mjs";
import { connected } from "../connection/connection.mjs";
import { defineWindow } from "./window.mjs";

export const openArmoury = defineWindow("armoury", { width: 680, top: 60 }, (root) =>
  mountArmoury(root, connected()),
).open;
