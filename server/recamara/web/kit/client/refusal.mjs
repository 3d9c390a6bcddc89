/** A request that was turned down, by the server or before it was sent. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {Partial<Pick<Wire.Error, "message" | "field" | "cause" | "value" | "character" | "forceable">>} [details]
   */
  constructor(
    code,
    { message = code, field = null, cause = null, value = null, character = null, forceable = false } = {},
  ) {
    super(message);
    this.name = "Refusal";
    this.code = code;
    this.field = field;
    /** @override */
    this.cause = cause;
    this.value = value;
    this.character = character;
    this.forceable = forceable;
  }
}

/**
 * Whether it is worth offering the GM to send the command again with `force`.
 * @param {unknown} error
 */
export function canForce(error) {
  return error instanceof Refusal && error.forceable;
}

/**
 * @param {string} text
 * @param {string} field
 */
export function required(text, field) {
  if (!text.trim()) throw new Refusal("invalid", { field, cause: "blank" });
  return text.trim();
}
