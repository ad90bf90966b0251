// Reads CodeMirror's syntax tree of a YAML text.
import type { Text } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";

const SCALARS = ["Literal", "QuotedLiteral", "BlockLiteralContent"];

export function isScalar(node: SyntaxNode): boolean {
  return SCALARS.includes(node.name);
}

/** The text of a key or of a short value, without quotes. */
export function word(doc: Text, node: SyntaxNode | null | undefined): string {
  return node ? doc.sliceString(node.from, node.to).replace(/^(["'])(.*)\1$/, "$2") : "";
}

export function keyOf(doc: Text, pair: SyntaxNode): string {
  return word(doc, pair.getChild("Key"));
}

export function valueIn(pair: SyntaxNode): SyntaxNode | null {
  let value = pair.getChild(":")?.nextSibling ?? null;
  while (value?.name === "Comment") value = value.nextSibling;
  return value;
}

/** The value that a mapping has for a key. */
export function entry(doc: Text, mapping: SyntaxNode | null, key: string): SyntaxNode | null {
  const pair = mapping?.getChildren("Pair").find((pair) => keyOf(doc, pair) === key);
  return pair ? valueIn(pair) : null;
}

export function mappingIn(node: SyntaxNode): SyntaxNode | null {
  return node.getChild("BlockMapping") ?? node.getChild("FlowMapping");
}

/** The key whose value a scalar is, or nothing for an item of a list. */
export function keyAbove(doc: Text, scalar: SyntaxNode): string {
  const holder = scalar.name === "BlockLiteralContent" ? scalar.parent?.parent : scalar.parent;
  return holder?.name === "Pair" ? keyOf(doc, holder) : "";
}
