/** Choosing a portrait: in a form, which uploads the picture at once and holds only its id, or by dropping one. */

import { Refusal } from "../client/refusal.mjs";
import { h } from "../dom.mjs";
import { onlyPictures, takingFiles } from "../drops.mjs";
import { reasonText, t } from "../i18n.mjs";
import { source, uploadPicture } from "./transfer.mjs";
import { portraitView } from "./views.mjs";

/** @typedef {import("../forms/form-state.mjs").FormState<{portrait: string}>} Draft */

/** @type {WeakMap<object, {upload: Promise<unknown> | null, problem?: string}>} */
const progress = new WeakMap();

/**
 * `draft.text("portrait")` is then the picture's id, or "" for none.
 * @param {Draft} draft
 */
export function portraitField(draft) {
  const picture = draft.text("portrait");
  const { upload, problem } = progress.get(draft) ?? {};
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget: input }) => {
    choose(draft, input.files?.[0]);
    // So that choosing the same file again is a change.
    input.value = "";
  };
  const label = upload ? t("picture.uploading") : picture ? t("picture.change") : t("picture.choose");
  return h(
    "div",
    { class: "rc-portrait-field", key: "portrait", ...takingFiles(([file]) => choose(draft, file)) },
    h(
      "label",
      { class: "rc-portrait-choice", "aria-busy": Boolean(upload) },
      portraitView(picture, "large"),
      h("input", { class: "rc-sr", type: "file", name: "portrait", accept: "image/*", onchange }),
      h("span", null, label),
    ),
    picture &&
      h(
        "button",
        { class: "rc-quiet rc-small", "data-do": "remove_portrait", onclick: () => draft.set("portrait", "") },
        t("picture.remove"),
      ),
    problem && h("span", { class: "rc-problem", role: "alert" }, problem),
  );
}

/**
 * Await this before reading the form, so that a portrait which is still on its way is not left out.
 * @param {Draft} draft
 */
export async function portraitUploaded(draft) {
  await progress.get(draft)?.upload;
}

/** @type {(draft: Draft, file: File | undefined) => void} */
function choose(draft, file) {
  if (!file || !source.client) return;
  const upload = uploadPicture(source.client, file, "portrait").then(
    (picture) => {
      progress.delete(draft);
      draft.set("portrait", picture);
    },
    (error) => {
      progress.set(draft, { upload: null, problem: error instanceof Refusal ? reasonText(error) : String(error) });
      draft.changed();
    },
  );
  progress.set(draft, { upload });
  draft.changed();
}

/**
 * Handlers that make a picture dropped on a character's portrait their new one, if this viewer may change it.
 * @param {Pick<Wire.CharacterView, "id" | "rights">} character
 * @param {(work: () => Promise<unknown>) => unknown} attempt Shows a refusal.
 */
export function takingPortrait({ id, rights }, attempt) {
  /** @param {File[]} files */
  const take = ([file]) =>
    attempt(async () => {
      const client = /** @type {import("../client/client.mjs").Client} */ (source.client);
      const portrait = await uploadPicture(client, file, "portrait");
      await client.send({ type: "edit_character", character: id, changes: { portrait } });
    });
  return rights?.edit.includes("portrait") ? takingFiles(take, onlyPictures) : {};
}
