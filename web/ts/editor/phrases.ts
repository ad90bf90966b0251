// CodeMirror's own labels and announcements, in the reader's language.
import { EditorState } from "@codemirror/state";
import { say } from "../words";

/** By CodeMirror's English. It puts a number in the place of `$`. */
const PHRASES: Record<string, () => string> = {
  Find: () => say("code-find"),
  Replace: () => say("code-replacement"),
  next: () => say("code-next"),
  previous: () => say("code-previous"),
  all: () => say("code-all"),
  "match case": () => say("code-match-case"),
  regexp: () => say("code-regexp"),
  "by word": () => say("code-by-word"),
  replace: () => say("code-replace"),
  "replace all": () => say("code-replace-all"),
  close: () => say("button-close"),
  "Go to line": () => say("code-go-to-line"),
  go: () => say("code-go"),
  "current match": () => say("code-current-match"),
  "on line": () => say("code-on-line"),
  "replaced match on line $": () => say("code-replaced-one", { line: "$" }),
  "replaced $ matches": () => say("code-replaced-all", { count: "$" }),
  Completions: () => say("code-completions"),
  "Control character": () => say("code-control-character"),
  "Selection deleted": () => say("code-selection-deleted"),
  "Folded lines": () => say("code-folded-lines"),
  "Unfolded lines": () => say("code-unfolded-lines"),
  to: () => say("code-lines-to"),
};

/** Getters, because an editor outlives a change of language. */
const getters = Object.entries(PHRASES).map(([phrase, get]) => [phrase, { get, enumerable: true }]);

export const phrases = EditorState.phrases.of(Object.defineProperties({}, Object.fromEntries(getters)));
