/** 96 random bits. `crypto.randomUUID` is missing on plain-http pages, which is how most players reach Foundry. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
