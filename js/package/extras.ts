// jq and sed are a module of their own, which is read and compiled when a command first needs one of them.
import { initSync, run } from "../extras/pkg/programs.js";
import { provideExtras } from "../pkg/engine.js";

/** `read` gives the module's bytes. It can't wait, as the engine calls it in the middle of a command. */
export function offerExtras(read: () => BufferSource): void {
  let isLoaded = false;
  provideExtras({
    run(job, input) {
      // The engine prints what is thrown, after the program's name.
      try {
        if (!isLoaded) initSync({ module: read() });
        isLoaded = true;
        return run(job, input);
      } catch (error) {
        throw isLoaded ? `stopped, out of stack or memory (${error})` : `could not be loaded (${error})`;
      }
    },
  });
}
