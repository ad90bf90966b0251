// One CodeMirror view that shows one file at a time. The page drives it from web/src/editors/codemirror.rs.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, runScopeHandlers, tooltips } from "@codemirror/view";
import { cards } from "./cards";
import { annotate, marks, roomForLabel } from "./marks";
import { yamlEditing } from "./syntax";
import { type Annotations, type Fix, type Host, offset, position, range } from "./types";

/** How long a burst of keys may go on before the page hears of it. */
const TYPING_PAUSE_MS = 25;

const LEAVING = ["beforeunload", "pagehide", "visibilitychange"];

const access = new Compartment();

export class Editor {
  readonly #view = new EditorView();
  readonly #host: Host;
  /** The other files' states, which keep their selection and undo history. */
  readonly #parked = new Map<string, { state: EditorState; text: string }>();
  #file = "";
  /** The text as the page knows it. It may have CRLF, which the document has not. */
  #text = "";
  #linked: number | undefined;
  #unreported: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  mount(parent: HTMLElement) {
    parent.append(this.#view.dom);
    for (const event of LEAVING) addEventListener(event, this.#leave);
  }

  show(file: string, text: string) {
    if (file !== this.#file) this.#switchTo(file, text);
    if (text === this.#text) return;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
    this.#settle(text);
  }

  setReadOnly(readOnly: boolean) {
    if (readOnly === this.#view.state.readOnly) return;
    this.#view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  annotate(annotations: Annotations) {
    if (this.#unreported !== undefined) return;
    this.#view.dispatch({ effects: annotate.of(annotations) });
    const [line] = annotations.linked;
    if (line !== undefined && line !== this.#linked && !this.#view.hasFocus) this.#bringIntoView(line);
    this.#linked = line;
  }

  reveal(line: number) {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.lineAt(offset(doc, { line, column: 0 }));
    const selection = { anchor: to, head: from + Math.max(text.search(/\S/), 0) };
    this.#view.dispatch({ selection, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  edit(edits: Fix["edits"]) {
    const { doc, readOnly } = this.#view.state;
    if (readOnly) return;
    const changes = edits.map(({ span, text }) => ({ ...range(doc, span), insert: text }));
    this.#view.dispatch({ changes, selection: { anchor: changes[0]?.from ?? 0 }, scrollIntoView: true });
    this.#view.focus();
  }

  nextProblem() {
    this.#view.focus();
    runScopeHandlers(this.#view, new KeyboardEvent("keydown", { key: "F8" }), "editor");
  }

  destroy() {
    for (const event of LEAVING) removeEventListener(event, this.#leave);
    this.#report();
    this.#view.destroy();
  }

  #switchTo(file: string, text: string) {
    this.#report();
    this.#parked.set(this.#file, { state: this.#view.state, text: this.#text });
    const next = this.#parked.get(file) ?? {
      state: EditorState.create({ doc: text, extensions: this.#extensions(file) }),
      text,
    };
    this.#file = file;
    this.#text = next.text;
    this.#view.setState(next.state);
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#bringIntoView(position(next.state.doc, next.state.selection.main.head).line);
  }

  /** Unlike CodeMirror's own scrolling, this never moves the page around the editor. */
  #bringIntoView(line: number) {
    const { scrollDOM, state } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(offset(state.doc, { line, column: 0 }));
    const hidden = top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (hidden) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  readonly #report = () => {
    if (this.#unreported === undefined) return;
    this.#settle(this.#view.state.doc.toString());
    this.#host.changed(this.#file, this.#text);
  };

  /** The page saves on the same events, but may have done so before it heard of the last keys. */
  readonly #leave = () => {
    if (this.#unreported === undefined) return;
    this.#report();
    this.#host.save();
  };

  #settle(text: string) {
    clearTimeout(this.#unreported);
    this.#unreported = undefined;
    this.#text = text;
  }

  #extensions(file: string): Extension {
    const apply = () => {
      this.#report();
      this.#host.apply(file);
      return true;
    };
    return [
      keymap.of([
        { key: "Ctrl-Enter", run: apply },
        { key: "Meta-Enter", run: apply },
      ]),
      marks,
      roomForLabel,
      cards(this.#host, (view, at) => this.#host.hover(...this.#place(view.state, at))),
      autocompletion({ override: [(context) => this.#suggest(context)], icons: false }),
      yamlEditing,
      access.of([]),
      tooltips({ position: "fixed" }),
      EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
      EditorView.domEventObservers({ blur: this.#report }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        clearTimeout(this.#unreported);
        this.#unreported = setTimeout(this.#report, TYPING_PAUSE_MS);
      }),
    ];
  }

  async #suggest(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\w.]$/)) return null;
    const found = await this.#host.suggest(...this.#place(context.state, context.pos));
    if (!found) return null;
    const options = found.items.map(({ label, insert, detail, description }) => ({
      label,
      detail,
      apply: insert,
      info: description || undefined,
    }));
    return { from: offset(context.state.doc, found.start), options, validFor: /^[\w-]*$/ };
  }

  /** A place to ask the engine about, which must first have the text as it is now. */
  #place(state: EditorState, at: number): [file: string, line: number, column: number] {
    this.#report();
    const { line, column } = position(state.doc, at);
    return [this.#file, line, column];
  }
}
