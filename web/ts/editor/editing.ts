// What an editor can do with any text, and what it adds for YAML.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  history,
  historyKeymap,
  indentWithTab,
  insertNewlineKeepIndent,
  moveLineDown,
  moveLineUp,
  standardKeymap,
  toggleComment,
} from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { gotoLine, search, searchKeymap } from "@codemirror/search";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { yamlColours } from "./colours";
import { folding } from "./folding";
import { yamlIndentation } from "./indentation";
import { pathBar } from "./path";
import { phrases } from "./phrases";

/**
 * A phone's clipboard and dictation insert several lines as if they were typed. Left to do that,
 * Chrome moves a label out of its line, and CodeMirror then reads the label as text.
 */
const insertLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    if (inputType !== "insertText" || !data?.includes("\n") || !cancelable || view.state.readOnly)
      return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.paste" });
    return true;
  },
});

export const textEditing: Extension = [
  insertLines,
  lineNumbers(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  history(),
  search({ top: true }),
  phrases,
  Prec.low(
    keymap.of([
      { key: "Enter", run: insertNewlineKeepIndent },
      { key: "Ctrl-g", run: gotoLine },
      { key: "Alt-ArrowUp", run: moveLineUp },
      { key: "Alt-ArrowDown", run: moveLineDown },
      indentWithTab,
      ...searchKeymap,
      ...standardKeymap,
      ...historyKeymap,
    ]),
  ),
];

export const yamlEditing: Extension = [
  yamlLanguage,
  yamlColours,
  yamlIndentation,
  folding,
  Prec.high(pathBar),
  closeBrackets(),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-/", run: toggleComment },
    ...closeBracketsKeymap,
  ]),
];
