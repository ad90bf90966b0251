// jq and sed are a module of their own, which is read and compiled when a command first needs one of them.
import freshGlue from "fresh:extras";
import type { provideExtras } from "../pkg/engine.js";

/** `read` gives the module's bytes. It can't wait, as the engine calls it in the middle of a command. */
export function extrasFrom(read: () => BufferSource): Parameters<typeof provideExtras>[0] {
  let module: WebAssembly.Module | undefined;
  let programs: ReturnType<typeof freshGlue> | undefined;
  return {
    run(job, input) {
      // The engine prints what is thrown, after the program's name.
      try {
        module ??= new WebAssembly.Module(read());
        programs ??= freshGlue();
        programs.initSync({ module });
        return programs.run(job, input);
      } catch (error) {
        // The instance keeps the stack and the memory that it had at a trap, so the next command gets a new one.
        programs = undefined;
        throw module ? `stopped, out of stack or memory (${error})` : `could not be loaded (${error})`;
      }
    },
  };
}
