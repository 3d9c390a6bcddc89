/** Hooks and subscriptions that all end together, as the bridge's do with its term. */
export class Listeners {
  /** @type {(() => void)[]} */
  #stops = [];

  /**
   * @template {Hooks.HookName} Name
   * @param {Name} name
   * @param {Hooks.Function<Name>} handler
   */
  on(name, handler) {
    const id = Hooks.on(name, handler);
    this.add(() => Hooks.off(name, id));
  }

  /** @param {() => void} stop */
  add(stop) {
    this.#stops.push(stop);
  }

  stop() {
    for (const stop of this.#stops.splice(0)) stop();
  }
}
