// Puts together the two parts of the engine that scripts/split-engine.js makes.
//
// The first part calls each function of the second through a table, whose entries start as placeholders that it
// imports. Instantiating the second part replaces them all.

export class EngineParts {
  #first: WebAssembly.Exports = {};
  #table: WebAssembly.Table | undefined;
  #isWhole = false;

  /** `readRest` gives the second part. It can't wait, as the engine calls it in the middle of a message. */
  constructor(private readonly readRest: () => BufferSource) {}

  /** Runs `start`, in which wasm-bindgen instantiates the first part. It has no option for further imports. */
  async startWith(start: () => Promise<unknown>): Promise<void> {
    const { instantiate } = WebAssembly;
    const placeholder = new Proxy({}, { get: (_, index) => this.#placeholder(Number(index)) });
    const withPlaceholders = async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
      const instance = await instantiate(module, { ...imports, placeholder });
      this.#first = instance.exports;
      // wasm-split exports the placeholders' table last.
      this.#table = Object.values(this.#first).findLast((value) => value instanceof WebAssembly.Table);
      // A debug build is not split.
      this.#isWhole = !WebAssembly.Module.imports(module).some((wanted) => wanted.module === "placeholder");
      return instance;
    };
    Object.assign(WebAssembly, { instantiate: withPlaceholders });
    try {
      await start();
    } finally {
      Object.assign(WebAssembly, { instantiate });
    }
  }

  get isWhole(): boolean {
    return this.#isWhole;
  }

  join(rest: WebAssembly.Module): void {
    if (!this.#isWhole) new WebAssembly.Instance(rest, { primary: this.#first });
    this.#isWhole = true;
  }

  #placeholder(index: number) {
    return (...values: unknown[]) => {
      this.join(new WebAssembly.Module(this.readRest()));
      return this.#table?.get(index)(...values);
    };
  }
}
