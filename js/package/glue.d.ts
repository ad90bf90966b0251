// What scripts/fresh-glue.js makes of wasm-bindgen's modules. Each call gives glue that has no instance yet.

declare module "fresh:engine" {
  /** The glue frees collected objects through `registry`. */
  export default function (
    registry: new (free: (address: number) => void) => FinalizationRegistry<number>,
  ): typeof import("glue/engine");
}

declare module "fresh:extras" {
  export default function (): typeof import("glue/extras");
}
