// Draws a lesson's Markdown. It builds elements from the parser's tokens, never from markup, so text stays text.
import MarkdownIt, { type Token } from "markdown-it";

export interface Surroundings {
  /** Gives an image, or what stands for it until the reader agrees. */
  image(source: string, description: string): Node;
  /** Whether a link to another lesson must leave this page. */
  isEmbed: boolean;
}

// Scenarios have always been free to indent their prose, and to underline it.
const parser = new MarkdownIt({ html: false }).disable(["code", "lheading"]);

/** Chinese and Japanese have no spaces between words, so a line may end anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fc\uff00-\uffef]/u;

export function render(text: string, isInline: boolean, surroundings: Surroundings): Node {
  return build(isInline ? parser.parseInline(text, {}) : parser.parse(text, {}), surroundings);
}

function build(tokens: Token[], surroundings: Surroundings): Node {
  const root = document.createDocumentFragment();
  const open: ParentNode[] = [root];
  for (const [index, token] of tokens.entries()) {
    // The paragraphs of a tight list.
    if (token.hidden) continue;
    const parent = open.at(-1) ?? root;
    if (token.nesting === 1) {
      open.push(parent.appendChild(container(token, surroundings)));
    } else if (token.nesting === -1) {
      open.pop();
    } else if (token.type === "softbreak") {
      const neighbours = [parent.textContent?.at(-1), tokens[index + 1]?.content[0]];
      if (!neighbours.every((character) => UNSPACED.test(character ?? ""))) parent.append(" ");
    } else {
      parent.append(leaf(token, surroundings));
    }
  }
  return root;
}

function container(token: Token, { isEmbed }: Surroundings): HTMLElement {
  if (token.tag === "a") return link(String(token.attrGet("href")), isEmbed);
  // The step's title is the h2.
  const element = document.createElement(/^h[12]$/.test(token.tag) ? "h3" : token.tag);
  if (element instanceof HTMLOListElement) element.start = Number(token.attrGet("start") ?? 1);
  // A wide table scrolls, also by keyboard.
  if (element instanceof HTMLTableElement) element.tabIndex = 0;
  const alignment = /^text-align:(\w+)$/.exec(String(token.attrGet("style")))?.[1];
  if (alignment) element.style.textAlign = alignment;
  return element;
}

/** Any other target, such as a neighbouring page of a tutorial, would lead nowhere from here. */
function link(target: string, isEmbed: boolean): HTMLElement {
  const isLesson = target.startsWith("#lesson=");
  if (!isLesson && !/^https?:\/\//.test(target)) return document.createElement("span");
  const anchor = document.createElement("a");
  anchor.href = target;
  anchor.rel = "noreferrer";
  if (!isLesson || isEmbed) anchor.target = "_blank";
  return anchor;
}

function leaf(token: Token, surroundings: Surroundings): Node | string {
  switch (token.type) {
    case "inline":
      return build(token.children ?? [], surroundings);
    case "image":
      return surroundings.image(String(token.attrGet("src")), token.content);
    case "code_inline":
      return holding("code", token.content);
    case "fence":
      return holding("pre", token.content.replace(/\n$/, ""));
    case "hardbreak":
    case "hr":
      return document.createElement(token.tag);
    default:
      return token.content;
  }
}

function holding(tag: string, text: string): HTMLElement {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}
