// Tab indents, so the keyboard needs other ways past an editor.
import { ViewPlugin } from "@codemirror/view";

/** Any other key ends it sooner. */
const TAB_LEAVES_FOR_MS = 3_600_000;

/** Tab moves on after Escape, and as long as it is all that was pressed since it came here. */
export const leavingByTab = ViewPlugin.define(() => ({ sawKeyDown: false }), {
  // Observers also hear an Escape that closes a list of completions, which CodeMirror's own rule doesn't.
  eventObservers: {
    keydown(event, view) {
      this.sawKeyDown = true;
      if (event.key === "Escape") view.setTabFocusMode(TAB_LEAVES_FOR_MS);
    },
    keyup(event, view) {
      if (event.key === "Tab" && !this.sawKeyDown) view.setTabFocusMode(TAB_LEAVES_FOR_MS);
    },
    mousedown(_, view) {
      view.setTabFocusMode(false);
    },
    blur(_, view) {
      this.sawKeyDown = false;
      view.setTabFocusMode(false);
    },
  },
});
