import { download } from "../../kit/download.mjs";
import { language } from "../../kit/i18n.mjs";
import { fetchPicture } from "../../kit/pictures/download.mjs";
import { zip } from "./zip.mjs";

/**
 * Download a case as its Markdown file or, if it has pictures, as a ZIP of them all.
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {string} id
 */
export async function exportCase(client, id) {
  const { filename, text, pictures } = await client.ask({ type: "export_case", case: id, language: language() });
  const files = [new File([text], filename)];
  for (const [name, picture] of Object.entries(pictures))
    files.push(new File([await fetchPicture(client, picture)], name));
  if (files.length === 1) download(filename, files);
  else download(filename.replace(/\.md$/, ".zip"), [await zip(files)]);
}
