// Reads an example from the host's page, in the markup that documentation generators give to code blocks.
import type { Part } from "./messages";

const LINE_NUMBERS = '.linenos, .linenodiv, .lnt, .ln, pre .gutter, pre [style*="user-select:none"]';
const TITLES = ".filename, [class*=codeBlockTitle], figcaption";

/** The examples that this one continues, hidden, and then its own parts. */
export async function readExample(element: Element, later: Element[] = []): Promise<Part[]> {
  const own = await ownParts(element);
  const earlier = continuedBy(element, later);
  if (!earlier) return own;
  const before = await readExample(earlier, [...later, element]);
  return [...before.map((part) => ({ ...part, hidden: true, earlier: true })), ...own];
}

/** Its `kubernetes` attribute, or that of the example that it continues. A template may leave one empty. */
export function releaseOf(element: Element, later: Element[] = []): string | null {
  const own = element.getAttribute("kubernetes")?.trim();
  if (own) return own;
  const earlier = continuedBy(element, later);
  return earlier ? releaseOf(earlier, [...later, element]) : null;
}

function continuedBy(element: Element, later: Element[]): Element | undefined {
  const id = element.getAttribute("continue");
  if (id === null || id === "false") return undefined;

  const all = [...document.querySelectorAll(element.localName)];
  const named = all.find((other) => id && other.id === id);
  const earlier = named ?? (id === "" || id === "true" ? all[all.indexOf(element) - 1] : undefined);
  if (!earlier || earlier === element || later.includes(earlier)) {
    throw new Error(`<crd-playground continue="${id}"> names no earlier example on this page`);
  }
  return earlier;
}

async function ownParts(element: Element): Promise<Part[]> {
  const source = element.getAttribute("src");
  if (source !== null) return [await scenario(new URL(source, document.baseURI))];

  let setup = Number(element.getAttribute("setup"));
  return [...element.querySelectorAll("pre, p:not(pre p)")].flatMap((node) => {
    const text = textOf(node);
    if (node.localName === "p") return text.trim() ? [part("prose", text, { hidden: setup > 0 })] : [];
    const exact = node.hasAttribute("data-exact");
    if (!text.trim() && !exact) return [];
    const wrappers = wrappersOf(node, element);
    const hidden = setup-- > 0 || wrappers.some((wrapper) => wrapper.hasAttribute("hidden"));
    const file = wrappers.map((wrapper) => wrapper.getAttribute("data-file")).find(Boolean);
    const name = file ?? title(wrappers);
    return [part(file ? "file" : "code", text, { hidden, exact, name, language: language(wrappers) })];
  });
}

/** If the page's own policy forbids the request, the frame tries. */
async function scenario({ href }: URL): Promise<Part> {
  const response = await fetch(href).catch(() => undefined);
  return response?.ok ? part("scenario", await response.text()) : part("source", href);
}

function part(kind: Part["kind"], text: string, more?: Partial<Part>): Part {
  return { kind, text, language: "", name: "", hidden: false, ...more };
}

/** The block's `code`, itself, and what encloses it and no other block. */
function wrappersOf(block: Element, example: Element): Element[] {
  const wrappers = [block.querySelector("code") ?? block, block];
  for (let outer = block.parentElement; outer && outer !== example; outer = outer.parentElement) {
    if ([...outer.querySelectorAll("pre")].some((other) => other !== block && textOf(other).trim())) break;
    wrappers.push(outer);
  }
  return wrappers;
}

function language(wrappers: Element[]): string {
  const names = wrappers.map(
    (node) => node.getAttribute("data-lang") ?? /\blanguage-(\S+)/.exec(node.className)?.[1],
  );
  return names.find(Boolean) ?? "";
}

function title(wrappers: Element[]): string {
  const names = wrappers.map((node) => node.getAttribute("title"));
  return (names.find(Boolean) ?? wrappers.at(-1)?.querySelector(TITLES)?.textContent ?? "").trim();
}

/** Some highlighters give each line an element of its own, and no line break. */
function isUnendedLine(node: Element, text: string): boolean {
  const isBreakNext = node.nextSibling instanceof Text && node.nextSibling.data.startsWith("\n");
  return node.matches("div, p, li") && !text.endsWith("\n") && !isBreakNext;
}

/** `innerText` would do, but it loses the line breaks of what is not displayed. */
function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.localName === "br") return "\n";
  if (node.closest(`${LINE_NUMBERS}, button`)) return "";
  const text = [...node.childNodes].map(textOf).join("");
  if (node.closest("pre")) return isUnendedLine(node, text) ? `${text}\n` : text;
  if (node instanceof HTMLAnchorElement) return `[${text}](${node.href})`;
  const mark = { code: "`", strong: "**", b: "**", em: "*", i: "*" }[node.localName] ?? "";
  return mark + text + mark;
}
