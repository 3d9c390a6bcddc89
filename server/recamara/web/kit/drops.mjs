/** Files that are dropped on the page. */

/** @type {WeakMap<File, FileSystemEntry>} */
const folders = new WeakMap();

/** @type {(file: File) => FileSystemEntry | undefined} A folder that is dropped comes as an empty file. */
export const folderOf = (file) => folders.get(file);

/**
 * Handlers for an element that takes dropped files, and keeps them from the page around it.
 * @param {(files: File[]) => unknown} take
 * @param {(files: File[]) => boolean} [wants] Any others go on to the page.
 */
export function takingFiles(take, wants = () => true) {
  return {
    /** @param {DragEvent} event */
    ondragover(event) {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    },
    /** @param {DragEvent} event */
    ondrop(event) {
      const files = [...(event.dataTransfer?.files ?? [])];
      const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
      for (const [index, entry] of items.map((item) => item.webkitGetAsEntry()).entries())
        if (entry?.isDirectory) folders.set(files[index], entry);
      if (files.length === 0 || !wants(files)) return;
      event.preventDefault();
      event.stopPropagation();
      take(files);
    },
  };
}

/** @type {(path: string) => boolean} */
export const isPicture = (path) => /\.(png|jpe?g|jfif|webp|gif|bmp|avif)$/i.test(path);

/** @type {(files: File[]) => boolean} With a text among them, they are a case and its pictures. */
export const onlyPictures = (files) => files.every(({ name, type }) => type.startsWith("image/") || isPicture(name));
