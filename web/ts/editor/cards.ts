// The cards that explain a mark or a field: under the pointer, or at the cursor on a key.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  type Command,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
} from "@codemirror/view";
import { say } from "../words";
import { button, element, prose } from "./dom";
import { byGravity, marksBetween } from "./marks";
import { position, range } from "./positions";
import type { EditorEvent, Hover, Mark, Position } from "./values.generated";

export function cards(
  tell: (event: EditorEvent) => void,
  describe: (at: Position) => Promise<Hover | null>,
): Extension {
  async function cardAt(view: EditorView, at: number): Promise<Tooltip | null> {
    const line = view.state.doc.lineAt(at);
    // A line's label stands at its end, and speaks for all its marks.
    const placed = marksBetween(view.state, at === line.to ? line.from : at, at);
    const [first] = placed;
    if (first) {
      // A fix that only adds a file changes nothing here that would close the card.
      const closeAndTell = (event: EditorEvent) => {
        if (event.type === "Fix") view.dispatch({ effects: [closeHoverTooltips, pin.of(null)] });
        tell(event);
      };
      const gravestFirst = placed.map(({ mark }) => mark).sort(byGravity);
      const parts = gravestFirst.map((mark) => explain(mark, closeAndTell));
      return card(Math.max(first.from, line.from), line.to, parts);
    }
    const hover = await describe(position(view.state.doc, at));
    if (!hover) return null;
    const { from, to } = range(view.state.doc, hover.span);
    return card(from, to, [element("div", "", element("strong", "", hover.title), prose(hover.text))]);
  }

  const pinAt = async (view: EditorView, at: number) => {
    const { doc } = view.state;
    const tooltip = await cardAt(view, at);
    if (view.state.doc !== doc) return;
    view.dispatch({
      effects: [
        closeHoverTooltips,
        pin.of(tooltip),
        EditorView.announce.of(tooltip?.create(view).dom.textContent ?? ""),
        // A card shows only while its mark does.
        ...(tooltip ? [EditorView.scrollIntoView(tooltip.pos)] : []),
      ],
    });
  };

  const hoverAt = (view: EditorView, at: number) => {
    const shown = view.state.field(pinned);
    return shown && shown.pos <= at && at <= (shown.end ?? shown.pos) ? null : cardAt(view, at);
  };

  const explainCursor: Command = (view) => {
    const { head } = view.state.selection.main;
    const line = view.state.doc.lineAt(head);
    const at = marksBetween(view.state, line.from, line.to).length ? line.to : head;
    pinAt(view, at).then(() => view.dom.querySelector<HTMLElement>(".card :is(button, summary)")?.focus());
    return true;
  };

  const nextProblem: Command = (view) => {
    const problems = marksBetween(view.state, 0, view.state.doc.length).filter(
      ({ mark }) => mark.kind !== "Note",
    );
    const next = problems.find(({ from }) => from > view.state.selection.main.head) ?? problems[0];
    if (!next) return false;
    view.dispatch({ selection: { anchor: next.from }, scrollIntoView: true });
    pinAt(view, next.from);
    return true;
  };

  return [
    pinned,
    hoverTooltip(hoverAt, { hideOnChange: true }),
    keymap.of([
      { key: "F8", run: nextProblem },
      { key: "Mod-.", run: explainCursor },
      { key: "Escape", run: unpin },
    ]),
    EditorView.domEventHandlers({
      blur: (_, view) => unpinIfLeft(view),
      // Touch screens have no hover, so a label opens its card when it is tapped.
      click({ target }, view) {
        if (target instanceof Element && target.matches(":is(.cm-line, .label-row) .label"))
          pinAt(view, view.posAtDOM(target));
      },
    }),
  ];
}

const pin = StateEffect.define<Tooltip | null>();

const pinned = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, transaction) {
    const fresh = transaction.effects.findLast((effect) => effect.is(pin));
    if (fresh) return fresh.value;
    return transaction.docChanged || transaction.selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

function unpin(view: EditorView): boolean {
  if (view.state.field(pinned)) view.dispatch({ effects: pin.of(null) });
  // Escape must go on to CodeMirror, which then lets Tab leave the editor.
  return false;
}

/** It waits until the focus has arrived, which may be in the card. */
function unpinIfLeft(view: EditorView) {
  setTimeout(() => {
    if (view.state.field(pinned, false) && !view.dom.contains(document.activeElement)) unpin(view);
  });
}

function card(pos: number, end: number, parts: HTMLElement[]): Tooltip {
  return {
    pos,
    end,
    create(view) {
      const dom = element("div", "card", ...parts);
      dom.tabIndex = -1;
      dom.addEventListener("focusout", () => unpinIfLeft(view));
      dom.addEventListener("keydown", ({ key }) => {
        if (key !== "Escape") return;
        unpin(view);
        view.focus();
      });
      return { dom };
    },
  };
}

function explain(mark: Mark, tell: (event: EditorEvent) => void): HTMLElement {
  const actions = [
    ...mark.fixes.map((fix) => button("primary", fix.title, () => tell({ type: "Fix", fix }))),
    ...mark.links.map(({ file, line }) =>
      button("link", `${file}:${line}`, () => tell({ type: "Reveal", file, line })),
    ),
    Object.assign(element("a", "", say("card-learn-more")), {
      href: mark.help,
      target: "_blank",
      rel: "noreferrer",
    }),
  ];
  const part = element("div", `card-${mark.kind.toLowerCase()}`, prose(mark.message));
  part.append(element("div", "actions", ...actions));
  if (mark.server) {
    part.append(
      element(
        "details",
        "",
        element("summary", "", say("card-server-says")),
        element("pre", "", mark.server),
      ),
    );
  }
  return part;
}
