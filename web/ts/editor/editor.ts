// One CodeMirror view that shows one file at a time. The page drives it from web/src/editors/codemirror.rs.
import { closeCompletion } from "@codemirror/autocomplete";
import { gotoLine, openSearchPanel } from "@codemirror/search";
import { type ChangeSpec, Compartment, EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, keymap, runScopeHandlers, tooltips, type ViewUpdate } from "@codemirror/view";
import { cards } from "./cards";
import { completion, noCompletion } from "./completion";
import { textEditing, yamlEditing } from "./editing";
import { annotate, columnsInView, marks } from "./marks";
import { offset, position, range } from "./positions";
import type {
  Annotations,
  Edit,
  EditorEvent,
  FileCursor,
  Hover,
  Position,
  Suggestions,
} from "./values.generated";

/** How long a burst of keys may go on before the page hears of it. */
const TYPING_PAUSE_MS = 25;

/** Another fragment opens other work, so it counts as leaving too. */
const LEAVING = ["beforeunload", "pagehide", "visibilitychange", "popstate", "hashchange"];

type Ask<Answer> = (cursor: FileCursor) => Promise<Answer | null>;

const access = new Compartment();

/** A file that is not in view keeps its selection, folds and undo history. */
interface Parked {
  state: EditorState;
  text: string;
  scroll?: ReturnType<EditorView["scrollSnapshot"]>;
}

export class Editor {
  readonly #view = new EditorView();
  readonly #tell: (event: EditorEvent) => void;
  readonly #suggest: Ask<Suggestions>;
  readonly #hover: Ask<Hover>;
  readonly #parked = new Map<string, Parked>();
  readonly #resizes = new ResizeObserver(() => this.#drawAnnotations());
  #file = "";
  #isManifest = false;
  /** The text as the page knows it. It may have CRLF, which the document has not. */
  #text = "";
  /** Kept for as long as they fit the text, because labels are placed by the editor's width. */
  #annotations: Annotations | undefined;
  #linked: number | undefined;
  #unreported: ReturnType<typeof setTimeout> | undefined;

  constructor(tell: (event: EditorEvent) => void, suggest: Ask<Suggestions>, hover: Ask<Hover>) {
    this.#tell = tell;
    this.#suggest = suggest;
    this.#hover = hover;
  }

  mount(parent: HTMLElement) {
    parent.append(this.#view.dom);
    this.#resizes.observe(parent);
    for (const event of LEAVING) addEventListener(event, this.#leave);
  }

  show(file: string, text: string, isManifest: boolean) {
    if (file !== this.#file) this.#switchTo(file, text, isManifest);
    if (text === this.#text) return;
    const { state } = this.#view;
    this.#view.dispatch({ changes: difference(state.doc.toString(), state.toText(text).toString()) });
    this.#settle(text);
  }

  setReadOnly(readOnly: boolean) {
    if (readOnly === this.#view.state.readOnly) return;
    this.#view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  annotate(annotations: Annotations) {
    if (this.#unreported !== undefined) return;
    this.#annotations = annotations;
    this.#drawAnnotations();
    const [line] = annotations.linked;
    if (line !== undefined && line !== this.#linked && !this.#view.hasFocus) this.#bringIntoView(line);
    this.#linked = line;
  }

  /** Goes on with the state that the file in view had under its old name. */
  renamed(old: string) {
    const parked = this.#parked.get(old);
    if (parked?.text !== this.#text || this.#unreported !== undefined) return;
    this.#parked.delete(old);
    const view = this.#view;
    const effects = StateEffect.reconfigure.of(this.#extensions(this.#file, this.#isManifest));
    view.setState(parked.state.update({ effects }).state);
    if (parked.scroll) view.dispatch({ effects: parked.scroll });
    this.#drawAnnotations();
  }

  reveal(line: number) {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.lineAt(offset(doc, { line, column: 0 }));
    const selection = { anchor: to, head: from + Math.max(text.search(/\S/), 0) };
    // Deep in a schema, the indentation alone may fill the editor.
    const xMargin = this.#view.scrollDOM.clientWidth / 3;
    const effects = EditorView.scrollIntoView(selection.head, { y: "center", x: "start", xMargin });
    this.#view.dispatch({ selection, effects });
    this.#view.focus();
  }

  /** Unlike CodeMirror's own scrolling, this never moves the page around the editor. */
  scrollTo(line: number) {
    const { scrollDOM } = this.#view;
    scrollDOM.scrollTop = this.#blockOf(line).top - scrollDOM.clientHeight / 2;
  }

  edit(edits: Edit[]) {
    const { doc, readOnly } = this.#view.state;
    if (readOnly) return;
    const changes = edits.map(({ span, text }) => ({ ...range(doc, span), insert: text }));
    // The edits come in any order, and a selection counts in the changed text.
    const changed = this.#view.state.changes(changes);
    const anchor = changed.mapPos(changes[0]?.from ?? 0);
    this.#view.dispatch({ changes: changed, selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  nextProblem() {
    this.#view.focus();
    runScopeHandlers(this.#view, new KeyboardEvent("keydown", { key: "F8" }), "editor");
  }

  focus() {
    this.#view.focus();
  }

  find() {
    openSearchPanel(this.#view);
  }

  goToLine() {
    gotoLine(this.#view);
  }

  destroy() {
    for (const event of LEAVING) removeEventListener(event, this.#leave);
    this.#resizes.disconnect();
    this.#report();
    this.#view.destroy();
  }

  #switchTo(file: string, text: string, isManifest: boolean) {
    this.#report();
    const view = this.#view;
    this.#parked.set(this.#file, { state: view.state, text: this.#text, scroll: view.scrollSnapshot() });
    const next = this.#parked.get(file) ?? {
      state: EditorState.create({ doc: text, extensions: this.#extensions(file, isManifest) }),
      text,
    };
    this.#file = file;
    this.#isManifest = isManifest;
    this.#text = next.text;
    this.#annotations = undefined;
    view.setState(next.state);
    view.scrollDOM.scrollTo(0, 0);
    if (next.scroll) view.dispatch({ effects: next.scroll });
  }

  #drawAnnotations() {
    if (!this.#annotations) return;
    const columns = columnsInView(this.#view);
    this.#view.dispatch({ effects: annotate.of({ ...this.#annotations, columns }) });
  }

  #bringIntoView(line: number) {
    const { scrollTop, clientHeight } = this.#view.scrollDOM;
    const { top, bottom } = this.#blockOf(line);
    if (top < scrollTop || bottom > scrollTop + clientHeight) this.scrollTo(line);
  }

  #blockOf(line: number) {
    return this.#view.lineBlockAt(offset(this.#view.state.doc, { line, column: 0 }));
  }

  readonly #report = () => {
    if (this.#unreported === undefined) return;
    this.#settle(this.#view.state.doc.toString());
    this.#tell({ type: "Changed", file: this.#file, text: this.#text });
  };

  /** The page saves on the same events, but may have done so before it heard of the last keys. */
  readonly #leave = () => {
    if (this.#unreported === undefined) return;
    this.#report();
    this.#tell({ type: "Leaving" });
  };

  #settle(text: string) {
    clearTimeout(this.#unreported);
    this.#unreported = undefined;
    this.#text = text;
  }

  readonly #follow = ({ docChanged, selectionSet, state }: ViewUpdate) => {
    if (selectionSet) {
      const { line } = position(state.doc, state.selection.main.head);
      this.#tell({ type: "Moved", file: this.#file, line });
    }
    if (!docChanged) return;
    this.#annotations = undefined;
    clearTimeout(this.#unreported);
    this.#unreported = setTimeout(this.#report, TYPING_PAUSE_MS);
  };

  #extensions(file: string, isManifest: boolean): Extension {
    return [
      textEditing,
      isManifest ? this.#manifestExtensions(file) : noCompletion,
      access.of([]),
      tooltips({ position: "fixed" }),
      EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
      EditorView.domEventObservers({ blur: this.#report }),
      EditorView.updateListener.of(this.#follow),
    ];
  }

  #manifestExtensions(file: string): Extension {
    // Whatever is asked of the engine, it must first have the text as it is now.
    const ask = <Answer>(question: Ask<Answer>, at: Position) => {
      this.#report();
      return question({ file, at });
    };
    const apply = () => {
      closeCompletion(this.#view);
      this.#report();
      this.#tell({ type: "Apply", file });
      return true;
    };
    return [
      keymap.of([
        { key: "Ctrl-Enter", run: apply },
        { key: "Meta-Enter", run: apply },
      ]),
      marks,
      cards(this.#tell, (at) => ask(this.#hover, at)),
      completion((at) => ask(this.#suggest, at)),
      yamlEditing,
    ];
  }
}

/** One change that leaves the common start and end alone, so that the cursor and the folds there stay. */
export function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
