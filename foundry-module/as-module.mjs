/** The module's entry. In a world that runs our system it does nothing, or every hook would run twice. */

import { underSystem } from "./base/package.mjs";
import { start } from "./main.mjs";

Hooks.once("init", () => {
  if (!underSystem()) start();
});
