import { language } from "../../kit/i18n.mjs";
import { bytesOf } from "../../kit/pictures/download.mjs";
import { uploadPictures } from "./files.mjs";

/**
 * Bring in the case that comes with the game, by the same way as any other.
 * @param {import("../../kit/client/client.mjs").Client} client
 */
export async function importSample(client) {
  const { text, pictures } = await client.ask({ type: "sample_case", language: language() });
  const files = Object.entries(pictures).map(([name, data]) => new File([bytesOf(data)], name));
  const used = await client.ask({ type: "preview_case", text, pictures: Object.keys(pictures) });
  await client.send({ type: "import_case", text, pictures: await uploadPictures(client, files, used) });
}
