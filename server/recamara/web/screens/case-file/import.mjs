/** Importing a case file: the GM sees what was understood and what is wrong, and confirms. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { isPicture, takingFiles } from "../../kit/drops.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { language, refusalText, t } from "../../kit/i18n.mjs";
import { ACCEPTED, isText, opened, repeatedPictures, uploadPictures } from "./files.mjs";
import { partsView, problemsView, tellingView } from "./preview.mjs";

/** @import { Option } from "../../kit/forms/form-state.mjs" */
/** @import { Choices, Draft } from "./preview.mjs" */
/** @typedef {{text: string, pictures: string[], preview: Wire.PreviewCaseResult}} Reading */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {object} options
 * @param {File[]} [options.files] More may be dropped on the form, or picked in it.
 * @param {(imported?: string) => unknown} options.onclose Gets the case's id, unless it was abandoned.
 */
export function mountCaseImport(root, client, { files: dropped = [], onclose }) {
  const newId = randomId();
  const table = () => /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
  /** @type {Map<string, File>} By name, so that a file which is mended and dropped again takes its own place. */
  const files = new Map();
  /** @type {Reading | Error | "reading" | null} */
  let reading = null;
  let [latest, shown] = [0, 0];
  /** @type {Choices} */
  const choices = { made: {}, make: choose };

  /** The longest first, as the likeliest to be the case. */
  const texts = () => [...files.values()].filter(({ name }) => isText(name)).sort((a, b) => b.size - a.size);
  /** @returns {string} */
  const target = () => form.draft.text("case") || (isRead(reading) && reading.preview.case) || newId;

  /** @param {File[]} [more] */
  function read(more = []) {
    choices.made = {};
    reading = "reading";
    return show(add(more).then(preview));
  }

  /** @type {Choices["make"]} */
  function choose(key, same) {
    if (!isRead(reading)) return;
    const others = Object.entries(choices.made).filter(([, each]) => !same || each !== same);
    choices.made = { ...Object.fromEntries(others), [key]: same };
    return show(ask(reading.text, reading.pictures));
  }

  /**
   * A tick is for the change that was shown, so none outlasts its preview.
   * @param {Promise<Reading>} coming
   */
  async function show(coming) {
    const mine = ++latest;
    form.redraw();
    const outcome = await coming.catch((error) => error);
    if (mine !== latest) return;
    [reading, shown] = [outcome, mine];
    form.draft.forget("tell");
    form.redraw();
  }

  /** @param {File[]} more */
  async function add(more) {
    const found = await opened(more);
    if (found.some(({ name }) => isText(name))) for (const { name } of texts()) files.delete(name);
    for (const file of found) files.set(file.name, file);
  }

  /** @returns {Promise<Reading>} */
  async function preview() {
    const file = files.get(form.draft.text("file")) ?? texts().at(0);
    if (!file) throw new Refusal("no_case_text");
    const limits = table().rulebook.limits;
    const longest = limits["preview_case.text"].max_length ?? 0;
    const most = limits["preview_case.pictures"].max_items ?? 0;
    // No letter takes more than four bytes, so this reads enough to know, however large the file.
    const text = await file.slice(0, 4 * (longest + 1)).text();
    if (text.length > longest) throw new Refusal("case_too_long", { value: longest.toLocaleString(language()) });
    const pictures = [...files.keys()].filter(isPicture);
    if (pictures.length > most) throw new Refusal("too_many_pictures", { value: String(most) });
    const first = await ask(text, pictures);
    const repeated = await repeatedPictures(client, [...files.values()], first.preview);
    const fresh = pictures.filter((name) => !repeated.includes(name));
    return repeated.length > 0 ? ask(text, fresh) : first;
  }

  /** @type {(text: string, pictures: string[]) => Promise<Reading>} */
  async function ask(text, pictures) {
    const request = { text, pictures, case: form.draft.text("case") || null, same_as: choices.made };
    return { text, pictures, preview: await client.ask({ type: "preview_case", ...request }) };
  }

  /** @param {Draft} draft */
  function choicesView(draft) {
    const cases = Object.values(table().state.cases ?? {});
    /** @type {Option[]} */
    const updates = cases.map(({ id, title }) => [id, t("case_file.update", { title })]);
    /** @type {Option[]} */
    const names = texts().map(({ name }) => [name, name]);
    const selects = [
      names.length > 1 && draft.select("file", t("case_file.which"), names),
      names.length > 0 &&
        cases.length > 0 &&
        draft.select("case", t("case_file.into"), [[newId, t("case_file.as_new")], ...updates], target()),
    ];
    return selects.some(Boolean) && h("div", { class: "rc-fields", onchange: () => read() }, selects);
  }

  function pickerView() {
    const onchange = (/** @type {import("../../kit/dom.mjs").EventAt<HTMLInputElement>} */ { currentTarget }) => {
      void read([...(currentTarget.files ?? [])]);
      currentTarget.value = "";
    };
    return h(
      "label",
      { class: ["rc-drop", reading && "rc-drop-again"] },
      reading ? t("case_file.drop_again") : [h("strong", null, t("case_file.drop")), hintView(t("case_file.hint"))],
      h("input", { type: "file", class: "rc-sr", name: "files", accept: ACCEPTED, multiple: true, onchange }),
    );
  }

  /** @param {Draft} draft */
  function body(draft) {
    const preview = isRead(reading) ? reading.preview : null;
    return [
      preview?.title && h("p", { class: "rc-question" }, preview.title),
      reading && choicesView(draft),
      reading === "reading" && h("p", { class: "rc-hint", role: "status" }, t("import.reading")),
      reading instanceof Error && h("p", { class: "rc-problem", role: "alert" }, refusalText(reading, client)),
      preview && problemsView(preview.problems),
      pickerView(),
      preview && tellingView(draft, preview, table().rulebook),
      preview && partsView(draft, preview, table(), choices),
    ];
  }

  /** @returns {Promise<unknown>} */
  async function send() {
    if (reading instanceof Error) throw reading;
    if (!isRead(reading) || shown !== latest) throw new Refusal(reading ? "not_read_yet" : "no_case_text");
    const [{ text, preview }, into] = [reading, target()];
    if (preview.problems.some(({ blocks }) => blocks)) throw new Refusal("invalid", { cause: "bad_case_file" });
    const decided = { tell: form.draft.ticked("tell"), same_as: choices.made };
    const pictures = await uploadPictures(client, [...files.values()], preview);
    return client.send({ type: "import_case", text, pictures, case: into, ...decided });
  }

  const form = mountForm(root, client, {
    body,
    send,
    action: t("import.action"),
    onclose: (sent) => onclose(sent ? target() : undefined),
  });
  Object.assign(form.element, takingFiles(read));
  if (dropped.length > 0) void read(dropped);
  return form;
}

/**
 * @param {Reading | Error | "reading" | null} reading
 * @returns {reading is Reading}
 */
function isRead(reading) {
  return reading !== null && reading !== "reading" && !(reading instanceof Error);
}
