import { hook } from "../base/guard.mjs";

/** Hooks and subscriptions that all end together, as the bridge's do with its term. */
export class Listeners {
  /** @type {(() => void)[]} */
  #stops = [];

  /**
   * @template {Hooks.HookName} Name
   * @param {Name} name
   * @param {Hooks.Function<Name>} handler
   * @param {import("../base/guard.mjs").Feature} [feature]
   */
  on(name, handler, feature = "map") {
    const id = hook(feature, name, handler);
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
