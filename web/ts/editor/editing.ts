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
import { highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { say } from "../words";
import { yamlColours } from "./colours";
import { folding } from "./folding";
import { yamlIndentation } from "./indentation";
import { leavingByTab } from "./leaving";
import { insertLines } from "./lines";
import { pathBar } from "./path";
import { phrases } from "./phrases";

export const textEditing: Extension = [
  insertLines,
  leavingByTab,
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
  placeholder(() => Object.assign(document.createElement("span"), { textContent: say("code-empty") })),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-/", run: toggleComment },
    ...closeBracketsKeymap,
  ]),
];
