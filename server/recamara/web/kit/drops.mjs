/** Files that are dropped on the page. */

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
