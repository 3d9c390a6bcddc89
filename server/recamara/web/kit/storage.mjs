/** What the page remembers. In a browser that blocks site data, that lasts only as long as the page. */

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "clear">} Store */

/** @type {(name: "localStorage" | "sessionStorage") => Store | null} */
function allowed(name) {
  try {
    return window[name];
  } catch {
    return null;
  }
}

/** @returns {Store} */
function inMemory() {
  /** @type {Map<string, string>} */
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    clear: () => items.clear(),
  };
}

export const outlastsReload = allowed("localStorage") !== null;
export const browserStore = allowed("localStorage") ?? inMemory();
export const tabStore = allowed("sessionStorage") ?? inMemory();
