/** The GM's clock. */

import { mountClock } from "/web/screens/evenings/clock.mjs";
import { connected } from "../connection/connection.mjs";
import { defineDialog } from "./window.mjs";

const openDialog = defineDialog("clock");

export const openClock = () => openDialog((root, onclose) => mountClock(root, connected(), { onclose }));
