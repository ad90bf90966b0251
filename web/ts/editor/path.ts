// The bar over a manifest: the path of the cursor and, in a CRD, the switch that folds its descriptions.
import { foldedRanges, syntaxTree, unfoldAll } from "@codemirror/language";
import type { EditorState, Text } from "@codemirror/state";
import { type EditorView, type Panel, showPanel } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { say } from "../words";
import { button, element } from "./dom";
import { foldDescriptions } from "./folding";
import { entry, keyOf, mappingIn, word } from "./tree";

/** A key, or an item of a list. */
type Step = string | { index: number; item: SyntaxNode };

interface Place {
  kind: string;
  path: string[];
}

function placeOfCursor(state: EditorState): Place {
  const { doc } = state;
  const { head } = state.selection.main;
  const line = doc.lineAt(head);
  // In the indentation the cursor belongs to what the line begins with.
  const start = line.from + (line.text.match(/^ *(- +)*/)?.[0].length ?? 0);
  const innermost = syntaxTree(state).resolveInner(Math.max(head, start), head > start ? -1 : 1);

  const steps: Step[] = [];
  let object: SyntaxNode | null = null;
  for (let node: SyntaxNode | null = innermost; node; node = node.parent) {
    if (node.name === "Pair") steps.unshift(keyOf(doc, node));
    if (node.name === "Item") steps.unshift({ index: indexOf(node), item: node });
    if (node.name === "Document") object = mappingIn(node);
  }
  object ??= firstObject(state);
  const kind = word(doc, entry(doc, object, "kind"));
  const name = word(doc, entry(doc, entry(doc, object, "metadata"), "name"));
  const title = `${kind} ${name}`.trim();
  return { kind, path: fieldPath(doc, steps) ?? [title, ...objectPath(steps)].filter(Boolean) };
}

/** Comments above the first object are outside every document. */
function firstObject(state: EditorState): SyntaxNode | null {
  const document = syntaxTree(state).topNode.getChild("Document");
  return document && mappingIn(document);
}

function indexOf(item: SyntaxNode): number {
  let index = 0;
  for (let node = item.prevSibling; node; node = node.prevSibling) {
    if (node.name === "Item") index++;
  }
  return index;
}

function objectPath(steps: Step[]): string[] {
  const path: string[] = [];
  for (const step of steps) {
    path.push(typeof step === "string" ? step : `${path.pop() ?? ""}[${step.index}]`);
  }
  return path;
}

/** Within the schema of a CRD: the version, and the field that the schema at the cursor describes. */
function fieldPath(doc: Text, steps: Step[]): string[] | undefined {
  const [, versions, version, , root, ...keywords] = steps;
  if (versions !== "versions" || typeof version !== "object" || root !== "openAPIV3Schema") return;
  const path = [word(doc, entry(doc, mappingIn(version.item), "name"))];
  for (let keyword = keywords.shift(); keyword; keyword = keywords.shift()) {
    if (keyword === "properties" && typeof keywords[0] === "string") path.push(String(keywords.shift()));
    else if (keyword === "items") path.push(`${path.pop()}[]`);
    else if (keyword === "additionalProperties") path.push("*");
    else break;
  }
  return path;
}

function createBar(view: EditorView): Panel {
  const path = element("bdi", "");
  const hasFolds = () => foldedRanges(view.state).size > 0;
  const fold = button("plain", "", () => (hasFolds() ? unfoldAll : foldDescriptions)(view));
  const draw = () => {
    const place = placeOfCursor(view.state);
    path.textContent = place.path.join(" › ");
    path.title = path.textContent;
    fold.textContent = hasFolds() ? say("code-unfold-all") : say("code-fold-descriptions");
    fold.hidden = place.kind !== "CustomResourceDefinition" && !hasFolds();
  };
  draw();
  return {
    dom: element("div", "path-bar", element("span", "tail cursor-path", path), fold),
    top: true,
    update({ transactions }) {
      if (transactions.length > 0) draw();
    },
  };
}

export const pathBar = showPanel.of(createBar);
