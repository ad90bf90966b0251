// The editor of a lesson's text. The page drives it from web/src/lesson/writer/editor.rs.
import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element, prose } from "./dom";
import { textEditing } from "./editing";
import { difference } from "./editor";

/** The text is a sentence, and then perhaps lines of output. */
type Note = [line: number, severity: string, text: string];

const HEADER = /^-- .+ --\s*$/;
/** Outside files, a line's beginning says what it is. */
const KINDS: [RegExp, string][] = [
  [/^#!/, "directive"],
  [/^# ##? /, "heading"],
  [/^[$><]/, "command"],
  [/^[|!?]/, "output"],
];

function colourLines(doc: Text): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  let isInFile = false;
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    let kind = isInFile ? "file" : KINDS.find(([start]) => start.test(text))?.[1];
    if (HEADER.test(text)) {
      isInFile = !text.startsWith("-- terminal ");
      kind = "directive";
    }
    if (kind) ranges.push(Decoration.line({ class: `scenario-${kind}` }).range(from));
  }
  return Decoration.set(ranges);
}

class NoteWidget extends WidgetType {
  constructor(
    readonly severity: string,
    readonly text: string,
  ) {
    super();
  }

  override eq(other: NoteWidget) {
    return other.severity === this.severity && other.text === this.text;
  }

  toDOM() {
    const [sentence = "", ...output] = this.text.split("\n");
    const note = element("div", `line-note ${this.severity}`, prose(sentence));
    if (output.length > 0) note.append(element("pre", "", output.join("\n")));
    return note;
  }
}

const setNotes = StateEffect.define<Note[]>();

/** A note follows the start of its line. At the end, it would be pushed along by the lines typed there. */
interface PlacedNote {
  from: number;
  widget: NoteWidget;
}

const notes = StateField.define<PlacedNote[]>({
  create: () => [],
  update(shown, { effects, changes, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setNotes));
    if (!fresh) return shown.map(({ from, widget }) => ({ from: changes.mapPos(from), widget }));
    return fresh.value.map(([line, severity, text]) => ({
      from: newDoc.line(Math.min(line, newDoc.lines)).from,
      widget: new NoteWidget(severity, text),
    }));
  },
  provide: (field) =>
    EditorView.decorations.compute([field], (state) => drawNotes(state.doc, state.field(field))),
});

function drawNotes(doc: Text, placed: PlacedNote[]): DecorationSet {
  const ranges = placed.flatMap(({ from, widget }) => {
    const line = doc.lineAt(from);
    return [
      Decoration.line({ class: `noted ${widget.severity}` }).range(line.from),
      Decoration.widget({ widget, block: true, side: 1 }).range(line.to),
    ];
  });
  return Decoration.set(ranges, true);
}

export class LessonEditor {
  readonly #view: EditorView;
  /** The text as the page knows it. It may have CRLF, which the document has not. */
  #text: string;
  #isShowing = false;

  constructor(
    parent: HTMLElement,
    label: string,
    text: string,
    changed: (text: string) => void,
    moved: (line: number) => void,
  ) {
    this.#text = text;
    const extensions = [
      textEditing,
      notes,
      EditorView.decorations.compute(["doc"], ({ doc }) => colourLines(doc)),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (this.#isShowing) return;
        if (docChanged) {
          this.#text = state.doc.toString();
          changed(this.#text);
        }
        if (docChanged || selectionSet) moved(state.doc.lineAt(state.selection.main.head).number);
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  show(text: string) {
    if (text === this.#text) return;
    this.#text = text;
    const { state } = this.#view;
    this.#isShowing = true;
    this.#view.dispatch({ changes: difference(state.doc.toString(), state.toText(text).toString()) });
    this.#isShowing = false;
  }

  showNotes(notes: Note[]) {
    this.#view.dispatch({ effects: setNotes.of(notes) });
  }

  reveal(line: number) {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { yMargin: 120 }),
    });
    this.#view.focus();
  }

  insert(text: string, beforeLine: number | undefined) {
    const { doc } = this.#view.state;
    const from = beforeLine ? doc.line(beforeLine).from : doc.length;
    const lineBreak = doc.lineAt(from).from === from ? "" : "\n";
    this.#view.dispatch({ changes: { from, insert: lineBreak + text } });
    this.reveal(this.#view.state.doc.lineAt(from + lineBreak.length).number);
  }

  destroy() {
    this.#view.destroy();
  }
}
