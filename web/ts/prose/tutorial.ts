// Cuts a Markdown tutorial into the parts that a <crd-playground> element would find in its rendered page.
import MarkdownIt, { type Token } from "markdown-it";
import type { Part } from "../../../js/package/element/messages";

/** HTML is recognised only so that comments can be left out. */
const parser = new MarkdownIt({ html: true });

const FRONT_MATTER = /^---\n([\s\S]*?)\n---\n/;

export function tutorialParts(saved: string): Part[] {
  const text = withTitleAsHeading(saved.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
  const lines = text.split("\n");
  const tokens = parser.parse(text, {});
  const parts: Part[] = [];
  let prose: string[] = [];
  let read = 0;

  function endProse() {
    const text = prose.join("\n").trim();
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
