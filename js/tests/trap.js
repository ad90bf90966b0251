/**
 * Grows the next wasm memory that is used to its greatest size, behind its allocator's back. That costs only
 * addresses, and the engine really traps when it next needs more than it has. The page's tests send this function to
 * the worker, so it uses nothing around it.
 */
export function exhaustNextMemory() {
  const { prototype } = WebAssembly.Memory;
  const original = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, "buffer"));
  // wasm-bindgen asks for the buffer again only when its view of it seems detached.
  Object.defineProperty(Uint8Array.prototype, "byteLength", { configurable: true, value: 0 });
  Object.defineProperty(prototype, "buffer", {
    configurable: true,
    /** @this {WebAssembly.Memory} */
    get() {
      Object.defineProperty(prototype, "buffer", original);
      Reflect.deleteProperty(Uint8Array.prototype, "byteLength");
      this.grow(65_536 - this.grow(0));
      return this.buffer;
    },
  });
}
