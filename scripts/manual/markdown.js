// Turns one Markdown file of the repository into the content of a page of the manual.
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";

/**
 * @typedef {ReturnType<typeof markdown.parse>[number]} Token
 * @typedef {{ anchor: string, level: number, title: string, text: string }} Section
 * @typedef {{ path: string, address: string, title: string, html: string, sections: Section[] }} Page
 */

/** Raw HTML is off. */
const markdown = new MarkdownIt();
export const { escapeHtml } = markdown.utils;

/** @type {(tokens: Token[], index: number) => string} */
markdown.renderer.rules.fence = (tokens, index) => {
  const { info = "", content = "" } = tokens[index] ?? {};
  // What scrolls must be able to take the focus.
  const block = `<pre tabindex="0"><code>${escapeHtml(content)}</code></pre>\n`;
  if (info !== "scenario") return block;
  const whole = content.startsWith("#! scenario") ? content : `#! scenario 1\n${content}`;
  const label = escapeHtml(`Live example ${tokens.slice(0, index + 1).filter(isScenario).length}`);
  // The opening comment is the example's introduction, and reads better as prose.
  const comment = /(?<=^#! scenario.*\n)(?:# .*\n)+/.exec(whole)?.[0] ?? "";
  const introduction = markdown.render(comment.replace(/^# /gm, ""));
  const source = escapeHtml(whole.replace(comment, ""));
  return `${introduction}<crd-playground label="${label}"><pre tabindex="0"><code>${source}</code></pre></crd-playground>
<details class="source"><summary>This example as a scenario file</summary>${block}</details>\n`;
};
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>\n';
markdown.renderer.rules.table_close = () => "</table></div>\n";

/**
 * The address within the manual of a file of the repository, if it has one.
 * @param {string} path
 */
export function addressOf(path) {
  if (path === "README.md") return "index.html";
  return path.startsWith("docs/") ? path.slice("docs/".length).replace(/\.md$/, ".html") : undefined;
}

/**
 * @param {string} path from the top of the repository
 * @returns {Page}
 */
export function readPage(path) {
  const tokens = withRecipes(markdown.parse(readFileSync(path, "utf8"), {}), path);
  const sections = anchorSections(tokens);
  for (const token of tokens) {
    if (token.children) token.children = relink(token.children, path);
    // A Content-Security-Policy would refuse the style that aligns a column.
    const alignment = /text-align:(\w+)/.exec(String(token.attrGet("style")))?.[1];
    if (alignment) token.attrs = [["class", alignment]];
  }
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return { path, address: addressOf(path) ?? "", title: sections[0]?.title ?? path, html, sections };
}

/** @param {Token} token */
function isScenario(token) {
  return token.type === "fence" && token.info === "scenario";
}

/**
 * A paragraph that is only a link to a recipe becomes that recipe.
 * @param {Token[]} tokens
 * @param {string} path
 */
function withRecipes(tokens, path) {
  for (let index = tokens.length - 1; index > 0; index--) {
    const target = /^\[[^\]]*\]\(([^)]*\/recipes\/[^)]*\.txt)\)$/.exec(tokens[index]?.content ?? "")?.[1];
    if (!target || tokens[index - 1]?.type !== "paragraph_open") continue;
    const scenario = readFileSync(posix.join(posix.dirname(path), target), "utf8");
    // The page has a heading for it already.
    const untitled = scenario.replace(/^# # .*\n/m, "");
    tokens.splice(index - 1, 3, ...markdown.parse(`~~~~scenario\n${untitled}~~~~\n`, {}));
  }
  return tokens;
}

/**
 * Gives each heading the anchor that GitHub gives it, and returns the text under each.
 * @param {Token[]} tokens
 */
function anchorSections(tokens) {
  const slugger = new Slugger();
  /** @type {Section[]} */
  const sections = [];
  for (const [index, token] of tokens.entries()) {
    const section = sections.at(-1);
    if (token.type === "heading_open") {
      const title = textOf(tokens[index + 1]);
      const anchor = slugger.slug(title);
      token.attrSet("id", anchor);
      sections.push({ anchor, level: Number(token.tag.slice(1)), title, text: "" });
    } else if (section && token.content && tokens[index - 1]?.type !== "heading_open") {
      section.text += `${textOf(token)} `;
    }
  }
  return sections;
}

/**
 * @param {Token | undefined} token
 * @returns {string}
 */
function textOf(token) {
  if (token?.type === "softbreak") return " ";
  return token?.children?.map(textOf).join("") ?? token?.content ?? "";
}

/**
 * Points links and images at the manual's own files. A link to another file of the repository leaves only its text.
 * @param {Token[]} inline
 * @param {string} path
 */
function relink(inline, path) {
  let isUnlinked = false;
  return inline.filter((token) => {
    if (token.type === "link_close") return !isUnlinked;
    const attribute = token.type === "image" ? "src" : "href";
    const target = token.attrGet(attribute);
    if (target === null) return true;
    isUnlinked = false;
    const [, file, fragment = ""] = /^([^#:]+)(#.*)?$/.exec(String(target)) ?? [];
    if (!file) return true;
    const resolved = posix.join(posix.dirname(path), file);
    const address = addressOf(resolved);
    if (address) token.attrSet(attribute, address + fragment);
    else isUnlinked = existsSync(resolved);
    return !isUnlinked;
  });
}
