/** Importing a case, dropped or pasted: the GM sees what was understood, corrects it, and confirms. */

import { ArchiveSearch } from "../../kit/client/archive.mjs";
import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { isPicture, takingFiles } from "../../kit/drops.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { language, refusalText, t } from "../../kit/i18n.mjs";
import { ACCEPTED, isText, isToPaste, opened, renamed, repeatedPictures, uploadPictures } from "./files.mjs";
import { previewView } from "./preview.mjs";
import { pastedText } from "./rich-text.mjs";

/** @import { Option } from "../../kit/forms/form-state.mjs" */
/** @import { Choices, Draft } from "./preview.mjs" */
/** @import { EventAt } from "../../kit/dom.mjs" */

/**
 * @typedef {{text?: string, html?: boolean, texts?: Record<string, string>}} Source
 * @typedef {{source: Source, pictures: string[], preview: Wire.PreviewCaseResult}} Reading
 */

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
  const choices = { made: {}, make: choose, say };
  /** @type {Record<string, import("./outline.mjs").Kind>} What the GM has said that headings are. */
  let outline = {};
  /** @type {Source | null} */
  let pasted = null;
  /** The name of a document that came and cannot be read. */
  let toPaste = "";
  /** @type {unknown[]} What the table had when the preview was asked for. */
  let against = [];
  /** @type {Promise<unknown> | undefined} */
  let following;
  let sending = false;

  const texts = () => [...files.values()].filter(({ name }) => isText(name));
  const titles = new ArchiveSearch(client.archive);
  /** @returns {string} */
  const target = () => form.draft.text("case") || (isRead(reading) && reading.preview.case) || newId;

  /** @param {File[]} [more] */
  function read(more = []) {
    choices.made = {};
    reading = "reading";
    return show(add(more).then(previewAnew));
  }

  /** @type {() => Promise<Reading>} What was said of one adventure's headings does not go for another's. */
  async function previewAnew() {
    const [first, title] = [await preview(), form.draft.text("title")];
    if (!title || !first.preview.title || first.preview.title === title) return first;
    outline = {};
    return preview();
  }

  /** Once the GM has pointed at something, that and the text outlast the page. The pictures have to come again. */
  function keepPointed(/** @type {Reading} */ { source, preview }) {
    if (Object.keys(outline).length === 0) return form.draft.forget("title", "pointed");
    if (preview.title) form.draft.set("title", preview.title);
    form.draft.set("pointed", JSON.stringify([source, outline]));
  }

  /** @param {[Source, typeof outline]} kept */
  function resume([source, said]) {
    [pasted, outline] = [source.texts ? null : source, said];
    for (const [name, text] of Object.entries(source.texts ?? {})) files.set(name, new File([text], name));
    if (dropped.length > 0) form.draft.forget("case");
  }

  /** Play, an undo or another tab may change what the import would do. */
  function follow() {
    if (sending || shown !== latest || !isRead(reading)) return;
    const [now, { source, pictures }] = [casebookOf(table().state), reading];
    if (now.length === against.length && now.every((each, index) => each === against[index])) return;
    against = now;
    following = Promise.resolve().then(() => show(ask(source, pictures), toldIn(reading)));
  }

  /** @type {Choices["make"]} */
  function choose(key, same) {
    if (!isRead(reading)) return;
    const others = Object.entries(choices.made).filter(([, each]) => !same || each !== same);
    choices.made = { ...Object.fromEntries(others), [key]: same };
    return show(ask(reading.source, reading.pictures));
  }

  /** @type {Choices["say"]} */
  function say(said) {
    if (!isRead(reading)) return;
    [outline, choices.made] = [{ ...outline, ...said }, {}];
    return show(preview());
  }

  /** @param {Source} source */
  function paste(source) {
    if (!source.text?.trim()) return;
    for (const { name } of texts()) files.delete(name);
    [pasted, toPaste] = [source, ""];
    void read();
  }

  /**
   * A tick is for the change that was shown, so none outlasts its preview.
   * @param {Promise<Reading>} coming
   * @param {string} [ticksFor] They do stay if these are still the changes.
   */
  async function show(coming, ticksFor) {
    const mine = ++latest;
    form.redraw();
    const outcome = await coming.catch((error) => error);
    if (mine !== latest) return;
    [reading, shown] = [outcome, mine];
    if (toldIn(reading) !== ticksFor) form.draft.forget("tell");
    if (isRead(reading)) keepPointed(reading);
    form.redraw();
  }

  /** @param {File[]} more */
  async function add(more) {
    const found = await opened(more);
    const [come, held] = [found.filter(({ name }) => isText(name)), texts()];
    // One file of a folder, mended and dropped alone, leaves the others as they are.
    const mended = held.filter(({ name }) => come.length === 1 && `/${name}`.endsWith(`/${come[0].name}`));
    const kept = mended.length === 1 ? [renamed(come[0], mended[0].name)] : come;
    if (come.length > 0) pasted = null;
    if (come.length > 0 && kept === come) for (const { name } of held) files.delete(name);
    if (found.length > 0) toPaste = found.find(({ name }) => isToPaste(name))?.name ?? "";
    for (const file of [...kept, ...found.filter(({ name }) => isPicture(name))]) files.set(file.name, file);
  }

  /** @returns {Promise<Source>} */
  async function sourceOf() {
    const limits = table().rulebook.limits;
    const [longest, most] = [limits["preview_case.text"].max_length ?? 0, limits["preview_case.texts"].max_items ?? 0];
    const tooLong = () => new Refusal("case_too_long", { value: longest.toLocaleString(language()) });
    if (!pasted && texts().length === 0)
      throw new Refusal(toPaste ? "paste_instead" : "no_case_text", { value: toPaste || null });
    if (texts().length > most) throw new Refusal("too_many_files", { value: String(most) });
    // No letter takes more than four bytes, so nothing is read that could never fit.
    if (texts().reduce((bytes, { size }) => bytes + size, 0) > 4 * longest) throw tooLong();
    const read = await Promise.all(texts().map(async (file) => [file.name, await file.text()]));
    if (read.reduce((length, [, text]) => length + text.length, pasted?.text?.length ?? 0) > longest) throw tooLong();
    return pasted ?? { texts: Object.fromEntries(read) };
  }

  /** @returns {Promise<Reading>} */
  async function preview() {
    const source = await sourceOf();
    const most = table().rulebook.limits["preview_case.pictures"].max_items ?? 0;
    const pictures = [...files.keys()].filter(isPicture);
    if (pictures.length > most) throw new Refusal("too_many_pictures", { value: String(most) });
    const first = await ask(source, pictures);
    const repeated = await repeatedPictures(client, [...files.values()], first.preview);
    const fresh = pictures.filter((name) => !repeated.includes(name));
    return repeated.length > 0 ? ask(source, fresh) : first;
  }

  /** @type {(source: Source, pictures: string[]) => Promise<Reading>} */
  async function ask(source, pictures) {
    const request = { ...source, pictures, case: form.draft.text("case") || null, same_as: choices.made, outline };
    against = casebookOf(table().state);
    const preview = await client.ask({ type: "preview_case", ...request });
    // What a heading may be is named from the state.
    const ids = preview.parts.flatMap(({ key, id, candidates = [] }) => (key ? [id, ...candidates] : []));
    const { characters, clues } = table().state;
    client.archive.need(...ids.filter((id) => id && !characters[id] && !clues[id]));
    return { source, pictures, preview };
  }

  /** @param {Draft} draft */
  function targetView(draft) {
    const { closed } = titles.follow({ ids: [] });
    const open = Object.values(table().state.cases ?? {}).filter((each) => !each.closed);
    const cases = [...open.map(({ id, title }) => [id, title]), ...Object.entries(closed).toReversed()];
    /** @type {Option[]} */
    const updates = cases.map(([id, title]) => [id, t("case_file.update", { title })]);
    const select = draft.select("case", t("case_file.into"), [[newId, t("case_file.as_new")], ...updates], target());
    const hasText = pasted || texts().length > 0;
    return hasText && cases.length > 0 && h("div", { class: "rc-fields", onchange: () => read() }, select);
  }

  function waysInView() {
    const onchange = (/** @type {EventAt<HTMLInputElement>} */ { currentTarget }) => {
      void read([...(currentTarget.files ?? [])]);
      currentTarget.value = "";
    };
    const picker = { type: "file", class: "rc-sr", multiple: true, onchange };
    const folder = Object.assign(h("input", { ...picker, name: "folder" }), { webkitdirectory: true });
    return [
      h(
        "div",
        { class: "rc-file-ways" },
        h("textarea", {
          name: "pasted",
          rows: 1,
          placeholder: t(reading ? "case_file.paste_again" : "case_file.paste_here"),
          "aria-label": t("case_file.paste_here"),
          onpaste(event) {
            event.preventDefault();
            if (event.clipboardData) paste(pastedText(event.clipboardData));
          },
          // A phone's keyboard may paste by typing.
          onchange: ({ currentTarget }) => paste({ text: currentTarget.value }),
        }),
        h(
          "label",
          { class: ["rc-drop", reading && "rc-drop-again"] },
          reading ? t("case_file.drop_again") : [h("strong", null, t("case_file.drop")), hintView(t("case_file.hint"))],
          h("input", { ...picker, name: "files", accept: ACCEPTED }),
        ),
      ),
      !reading && h("label", { class: "rc-file-folder" }, t("case_file.folder"), folder),
    ];
  }

  /** @param {Draft} draft */
  function body(draft) {
    const preview = isRead(reading) ? reading.preview : null;
    return [
      preview?.title && h("p", { class: "rc-question" }, preview.title),
      reading && targetView(draft),
      reading === "reading" && h("p", { class: "rc-hint", role: "status" }, t("import.reading")),
      reading instanceof Error && h("p", { class: "rc-problem", role: "alert" }, refusalText(reading, client)),
      preview && toPaste && h("p", { class: "rc-doubt" }, t("error.paste_instead", { value: toPaste })),
      waysInView(),
      preview && previewView(draft, preview, table(), choices, { numbered: !pasted?.html }),
    ];
  }

  /** @returns {Promise<unknown>} */
  async function send() {
    const seen = JSON.stringify(reading);
    await following;
    if (JSON.stringify(reading) !== seen) throw new Refusal("not_read_yet");
    if (reading instanceof Error) throw reading;
    if (!isRead(reading) || shown !== latest) throw new Refusal(reading ? "not_read_yet" : "no_case_text");
    const [{ source, preview }, into] = [reading, target()];
    if (preview.problems.some(({ blocks }) => blocks)) throw new Refusal("invalid", { cause: "bad_case_file" });
    const decided = { tell: form.draft.ticked("tell"), same_as: choices.made, outline };
    sending = true;
    try {
      const pictures = await uploadPictures(client, [...files.values()], preview);
      return await client.send({ type: "import_case", ...source, pictures, case: into, ...decided });
    } catch (error) {
      sending = false;
      throw error;
    }
  }

  const form = mountForm(root, client, {
    subject: { form: "import" },
    texts: ["pointed"],
    body,
    follow,
    send,
    action: t("import.action"),
    onclose: (sent) => onclose(sent ? target() : undefined),
  });
  Object.assign(form.element, takingFiles(read));
  const kept = form.draft.text("pointed");
  if (kept) resume(JSON.parse(kept));
  if (kept || dropped.length > 0) void read(dropped);
  // Its host may not have put it on the page yet.
  else queueMicrotask(() => form.element.querySelector("textarea")?.focus());
  return form;
}

/** @param {Wire.StateView} state Each object stays the same one until it changes. */
function casebookOf({ cases = {}, places = {}, clues, people = {} }) {
  return [...Object.values(cases), ...Object.values(places), ...Object.values(clues), ...Object.keys(people)];
}

/** @param {Reading | Error | "reading" | null} reading */
function toldIn(reading) {
  return JSON.stringify(isRead(reading) && reading.preview.parts.flatMap(({ id, told }) => (told ? [id, told] : [])));
}

/**
 * @param {Reading | Error | "reading" | null} reading
 * @returns {reading is Reading}
 */
function isRead(reading) {
  return reading !== null && reading !== "reading" && !(reading instanceof Error);
}
