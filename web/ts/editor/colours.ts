// Gives classes to the parts of YAML, and of the CEL within it. The colours are in styles/editor.css.
import { syntaxTree } from "@codemirror/language";
import type { Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { isScalar, keyAbove } from "./tree";

/** The keys of CRDs, policies and webhooks whose values are CEL. */
const CEL_KEYS = ["rule", "expression", "messageExpression", "valueExpression"];

const CONSTANT = /^(true|false|null|~|[-+]?\d[\d_]*(\.\d*)?([eE][-+]?\d+)?)$/;

const CEL_TOKEN = new RegExp(
  [
    "(?<comment>//.*)",
    String.raw`(?<string>\b[rR](?:"[^"\n]*"?|'[^'\n]*'?)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)`,
    String.raw`(?<constant>\b(?:true|false|null|0x[\da-fA-F]+u?|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?u?)\b)`,
    String.raw`(?<keyword>(?<![.\w])(?:self|oldSelf|object|oldObject|in)\b)`,
    String.raw`(?<function>\b[a-zA-Z_]\w*(?=\())`,
  ].join("|"),
  "g",
);

function colour(className: string, from: number, to: number): Range<Decoration> {
  return Decoration.mark({ class: className }).range(from, to);
}

/**
 * Within quotes, YAML writes a quote of the same kind as two characters, `''` or `\"`. They are
 * rewritten to the same length, so that offsets hold.
 */
function withPlainQuotes(text: string, quote: string): string {
  let isOpen = false;
  const plain = () => {
    isOpen = !isOpen;
    return isOpen ? `${quote} ` : ` ${quote}`;
  };
  return text.replaceAll(quote === "'" ? "''" : '\\"', plain);
}

function celColours(expression: string, start: number): Range<Decoration>[] {
  return Array.from(expression.matchAll(CEL_TOKEN), (match) => {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0];
    return colour(`cel-${kind}`, start + match.index, start + match.index + match[0].length);
  });
}

function colourYaml({ state, viewport }: EditorView): DecorationSet {
  const { doc } = state;
  const ranges: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    ...viewport,
    enter({ name, from, to, node }) {
      if (from === to) return false;
      if (name === "Key") {
        ranges.push(colour("yaml-key", from, to));
        return false;
      }
      if (name === "Comment" || name === "DirectiveEnd") {
        ranges.push(colour("yaml-comment", from, to));
      } else if (name === "Anchor" || name === "Alias" || name === "Tag") {
        ranges.push(colour("yaml-constant", from, to));
      } else if (isScalar(node)) {
        const text = doc.sliceString(from, to);
        const isCel = CEL_KEYS.includes(keyAbove(doc, node));
        if (isCel && name === "QuotedLiteral") {
          ranges.push(...celColours(withPlainQuotes(text.slice(1, -1), text.charAt(0)), from + 1));
        } else if (isCel) {
          ranges.push(...celColours(text, from));
        } else if (name !== "Literal") {
          ranges.push(colour("yaml-string", from, to));
        } else if (CONSTANT.test(text)) {
          ranges.push(colour("yaml-constant", from, to));
        }
      }
      return true;
    },
  });
  return Decoration.set(ranges, true);
}

export const yamlColours = EditorView.decorations.of(colourYaml);

/** For an editor that holds one expression and nothing else. */
export const expressionColours = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(celColours(doc.toString(), 0)),
);
