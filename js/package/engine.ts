// One instance of the engine's wasm. All clusters share it, so a trap takes them all.
import freshGlue from "fresh:engine";

export type Exports = ReturnType<typeof freshGlue>;

export class Engine {
  readonly exports: Exports;
  /** Each is called once, after a trap. */
  readonly onTrap = new Set<() => void>();
  #trap: Error | undefined;

  constructor() {
    const hasTrapped = () => this.hasTrapped;
    this.exports = freshGlue(
      class extends FinalizationRegistry<number> {
        constructor(free: (address: number) => void) {
          // Freeing in a broken heap could throw, where nobody can catch it.
          super((address) => hasTrapped() || free(address));
        }
      },
    );
  }

  get hasTrapped(): boolean {
    return this.#trap !== undefined;
  }

  /** `action` must only call the engine: its refusals are plain `Error`s, and all else is taken for a trap. */
  call<T>(action: () => T): T {
    if (this.#trap) throw this.#trap;
    try {
      return action();
    } catch (error) {
      if (error instanceof Error && error.name === "Error") throw error;
      this.#trap = new Error(
        `the engine crashed (${error}), perhaps for lack of memory or stack. ` +
          "The clusters that were open are lost; createCluster() starts a new engine",
        { cause: error },
      );
      for (const listener of this.onTrap) queueMicrotask(listener);
      this.onTrap.clear();
      throw this.#trap;
    }
  }
}
