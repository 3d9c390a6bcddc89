/** What is too large for `localStorage`, kept in the browser's database. A browser that refuses has an empty shelf. */

const STORE = "shelf";

export class Shelf {
  #name;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {Promise<string[]>} */
  async keys() {
    return (await this.#use("readonly", (store) => store.getAllKeys()))?.map(String) ?? [];
  }

  /** @param {string} key */
  get(key) {
    return this.#use("readonly", (store) => store.get(key));
  }

  /** @type {(key: string, value: unknown) => Promise<boolean>} Whether there was room. */
  async put(key, value) {
    return (await this.#use("readwrite", (store) => store.put(value, key))) !== undefined;
  }

  /** @param {string} key */
  async remove(key) {
    await this.#use("readwrite", (store) => store.delete(key));
  }

  async clear() {
    await this.#use("readwrite", (store) => store.clear());
  }

  /** @type {<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>) => Promise<T | undefined>} */
  async #use(mode, ask) {
    try {
      this.#database ??= openDatabase(this.#name);
      const transaction = (await this.#database).transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
      return request.result;
    } catch {
      return undefined;
    }
  }
}

/** @type {(name: string) => Promise<IDBDatabase>} */
async function openDatabase(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  return request.result;
}
