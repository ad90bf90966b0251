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
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { yamlColours } from "./colours";
import { folding } from "./folding";
import { yamlIndentation } from "./indentation";
import { pathBar } from "./path";

/** CodeMirror's own labels are in lower case, unlike the page's. */
const PHRASES = {
  next: "Next",
  previous: "Previous",
  "match case": "Match case",
  regexp: "Regex",
  replace: "Replace",
  "replace all": "Replace all",
  close: "Close",
  go: "Go",
};

export const textEditing: Extension = [
  lineNumbers(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  history(),
  search({ top: true }),
  EditorState.phrases.of(PHRASES),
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
