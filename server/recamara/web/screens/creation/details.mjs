/** The last screen: the last dice, a name and a face, and the sheet as the GM will read it. */

import { h, lazy } from "../../kit/dom.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { language, t } from "../../kit/i18n.mjs";
import { portraitField, portraitUploaded } from "../../kit/pictures/picker.mjs";
import { foldView } from "../rolls/roll-fields.mjs";
import { wholeSheet } from "../sheet/whole.mjs";
import { throwsView } from "./dice.mjs";

const LINES = ["age", "nationality", "home_town"];
const PASSAGES = ["description", "virtues", "vices", "contacts", "biography"];

/**
 * What its boxes hold until they are changed.
 * @param {Wire.SheetChanges} sheet
 */
export function detailsOf({ name, portrait, dossier }) {
  const parts = Object.entries(dossier ?? {}).map(([part, value]) => [`dossier.${part}`, value]);
  return { name, portrait, ...Object.fromEntries(parts) };
}

/** @type {(making: import("./screen.mjs").Making) => import("./screen.mjs").Screen} */
export function detailsScreen({ creation, offer, draft, rulebook }) {
  const earlier = [...rulebook.attributes, ...(offer.groups ?? []).map(({ id }) => id)];
  const lastDice = (creation.rolls ?? []).filter(({ of }) => !earlier.includes(of));
  /** @type {(part: string, rows?: number) => HTMLElement} */
  const box = (part, rows) =>
    draft.field(`dossier.${part}`, t(`field.${part}`), { rows, ...textLimit(rulebook, `dossier.${part}`) });
  return {
    body: [
      h(
        "div",
        { class: "rc-naming" },
        portraitField(draft),
        draft.field("name", t("field.name"), { autocapitalize: "words", ...textLimit(rulebook, "sheet.name") }),
      ),
      foldView("particulars", t("creation.particulars"), [
        h(
          "div",
          { class: "rc-fields" },
          LINES.map((part) => box(part)),
        ),
        PASSAGES.map((part) => box(part, 2)),
      ]),
      throwsView(lastDice, rulebook),
      proofView(creation, rulebook),
    ],
    action: t("creation.submit"),
    async command() {
      await portraitUploaded(draft);
      const dossier = Object.fromEntries([...LINES, ...PASSAGES].map((part) => [part, draft.text(`dossier.${part}`)]));
      const sheet = { name: draft.required("name"), portrait: draft.text("portrait") || null, dossier };
      return { type: "submit_creation", user: creation.id, sheet };
    },
  };
}

/**
 * The sheet as it stands.
 * @type {(creation: Wire.CreationView, rulebook: Wire.RulebookResult) => HTMLElement}
 */
export function proofView({ sheet }, rulebook) {
  return lazy(h("div", { class: "rc-proof" }), [sheet, rulebook, language()], () =>
    wholeSheet({ name: "", ...sheet }, rulebook),
  );
}
