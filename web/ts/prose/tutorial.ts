// Cuts a Markdown tutorial into the parts that a <crd-playground> element would find in its rendered page.
import MarkdownIt, { type Env, type Token } from "markdown-it";
import type { Part } from "../../../js/package/element/messages";

/** HTML is recognised only so that comments can be left out. */
const parser = new MarkdownIt({ html: true });

const FRONT_MATTER = /^---\n([\s\S]*?)\n---\n/;

const SHORTCODE = /\{\{[<%] *(\/?[\w-]+)([^{}\n]*)[>%]\}\}/g;
const HEADING_ID = /^(#.*?) ?\{#[\w-]+\}$/gm;

export function tutorialParts(saved: string): Part[] {
  const text = withTitleAsHeading(saved.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
  const lines = text.split("\n");
  const found: Env = {};
  const tokens = parser.parse(text, found);
  const parts: Part[] = [];
  let prose: string[] = [];
  let read = 0;

  function endProse() {
    const written = withoutShortcodes(prose.join("\n")).trim();
    const text = withReferences(written, found);
    if (text) parts.push({ kind: "prose", text, language: "", name: "", hidden: false });
    prose = [];
  }

  for (const [index, token] of tokens.entries()) {
    const startsStep = token.type === "heading_open" && token.level === 0 && /^h[12]$/.test(token.tag);
    const isBlock = token.type === "fence" || token.type === "code_block";
    const isComment = token.type === "html_block" && token.content.trimStart().startsWith("<!--");
    if (!token.map || !(startsStep || isBlock || isComment)) continue;
    prose = prose.concat(lines.slice(read, token.map[0]));
    read = token.map[1];
    if (!isComment) endProse();
    if (startsStep) prose = [`## ${tokens[index + 1]?.content.replaceAll("\n", " ")}`];
    if (isBlock) parts.push(block(token));
  }
  prose = prose.concat(lines.slice(read));
  endProse();
  return parts;
}

function withTitleAsHeading(text: string): string {
  return text.replace(FRONT_MATTER, (_, fields: string) => {
    const title = /^title: *["']?(.+?)["']? *$/m.exec(fields)?.[1];
    return title ? `# ${title}\n` : "";
  });
}

/**
 * Hugo's, as on kubernetes.io. One that only wraps prose goes, and one that stands for a word becomes it.
 * Any other stays, so that the reader sees that something is missing.
 */
function withoutShortcodes(prose: string): string {
  return prose.replace(HEADING_ID, "$1").replace(SHORTCODE, (whole, name: string, rest: string) => {
    if (!rest.trim()) return "";
    const value = (key: string) => new RegExp(`${key}"([^"]+)"`).exec(rest)?.[1];
    return (name === "heading" ? value("") : (value("text=") ?? value("term_id="))) ?? whole;
  });
}

/** Each passage is drawn alone, and its links may be defined at the tutorial's end. */
function withReferences(prose: string, { references }: Env): string {
  const labels = new Set(Array.from(prose.matchAll(/\[([^[\]]+)\](?![:(])/g), ([, label = ""]) => label));
  const definitions = [...labels].flatMap((label) => {
    const target = references?.[parser.utils.normalizeReference(label)];
    return target ? `\n\n[${label}]: <${target.href}>` : [];
  });
  return prose + definitions.join("");
}

/** The fence's words are the language, and then perhaps `title="crd.yaml"`, `data-file="…"` or `hidden`. */
function block({ info, content }: Token): Part {
  const value = (name: string) => {
    const found = new RegExp(`\\b${name}=(?:"([^"]*)"|'([^']*)'|([^\\s}]+))`).exec(info);
    return found?.[1] ?? found?.[2] ?? found?.[3];
  };
  const file = value("data-file");
  return {
    kind: file ? "file" : "code",
    text: content,
    language: /^\s*([\w-]+)(?![\w=-])/.exec(info)?.[1]?.toLowerCase() ?? "",
    name: file ?? value("title") ?? "",
    hidden: /[\s{]hidden(?![^\s}])/.test(info),
  };
}
