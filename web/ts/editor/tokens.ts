// Colours YAML one line at a time. A full grammar would weigh 14 kB, and the engine parses the text anyway.

export type Token = { from: number; to: number; kind: "key" | "string" | "constant" | "comment" };

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?`;
/** A plain scalar ends at `: ` and at ` #`, and within brackets also at their punctuation. */
const plain = (stops: string) =>
  String.raw`(?=\S)(?:[^\s:${stops}]|:(?=[^\s${stops}])| +(?=[^\s#:${stops}]))+`;
const scanner = (stops: string) =>
  new RegExp(String.raw`(#.*)|([&*!][^\s,\]}]+)|[-?](?=\s|$)|[[\]{},]|(${QUOTED})|(${plain(stops)})`, "g");
const [BLOCK, FLOW] = [scanner(""), scanner(String.raw`,[\]{}`)];

const CONSTANT = /^(true|false|null|~|[-+]?\d[\d_]*(\.\d*)?([eE][-+]?\d+)?)$/;
const OPENS_TEXT = /(^|[-:] +)[|>][-+\d]*\s*(#.*)?$/;
/** Longer lines, such as minified JSON, are coloured this far. */
const LONGEST_LINE = 2000;

export function tokens(whole: string): Token[] {
  const line = whole.slice(0, LONGEST_LINE);
  const found: Token[] = [];
  for (let at = 0, depth = 0; ; ) {
    const pattern = depth > 0 ? FLOW : BLOCK;
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (!match) return found;
    const [text, comment, anchor, quoted, bare] = match;
    at = match.index + text.length;
    const push = (kind: Token["kind"]) => found.push({ from: match.index, to: at, kind });
    if (comment || text === "---") push("comment");
    else if ((quoted || bare) && /^ *:/.test(line.slice(at))) push("key");
    else if (quoted) push("string");
    else if (anchor || CONSTANT.test(text)) push("constant");
    else if (text === "[" || text === "{") depth++;
    else if (text === "]" || text === "}") depth--;
  }
}

/** The column of a line's key, after the dashes of lists. */
export function keyColumn(line: string): number {
  return line.match(/^ *(- +)*/)?.[0].length ?? 0;
}

/** Whether a line belongs to a `|` or `>` text, given the lines above it, nearest first. */
export function isText(line: string, above: Iterable<string>): boolean {
  let indent = line.search(/\S/);
  for (const earlier of above) {
    if (indent <= 0) break;
    const column = earlier.search(/\S/);
    if (column < 0 || column >= indent) continue;
    const owner = /^[|>]/.test(earlier.slice(keyColumn(earlier))) ? column : keyColumn(earlier);
    if (owner < indent && OPENS_TEXT.test(earlier.slice(0, LONGEST_LINE))) return true;
    indent = column;
  }
  return false;
}

/** The indentation for the line after this text. */
export function nextIndent(before: string): number {
  return keyColumn(before) + (/:\s*$/.test(before) || OPENS_TEXT.test(before) ? 2 : 0);
}
