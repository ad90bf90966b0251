// Writes the manual, from README.md and docs/, as a part of the site.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { escapeHtml, readPage } from "./markdown.js";

/** @typedef {import("./markdown.js").Page} Page */
/** @typedef {{ title: string, pages: Page[] }} Group */

/** @param {string} outdir */
export async function writeManual(outdir) {
  cpSync("docs", outdir, { recursive: true, filter: (path) => !path.endsWith(".md") });
  const names = readdirSync("docs").filter((name) => name.endsWith(".md"));
  const docs = names.sort().map((name) => readPage(`docs/${name}`));
  const pages = [readPage("README.md"), ...docs];
  const groups = groupsOf(docs);
  for (const page of pages) writeFileSync(`${outdir}/${page.address}`, document(page, groups));

  const sections = pages.flatMap((page) =>
    page.sections.map(({ anchor, title, text }) => ({
      id: `${page.address}#${anchor}`,
      page: page.title,
      title,
      text: text.replace(/\s+/g, " ").trim(),
    })),
  );
  writeFileSync(`${outdir}/search.json`, JSON.stringify(sections));
  await build({
    entryPoints: ["web/ts/manual/theme.ts", "web/ts/manual/search.ts", "static/manual.css"],
    entryNames: "[name]",
    outdir,
    target: ["chrome111", "firefox114", "safari16.4"],
    bundle: true,
    minify: true,
  });
}

/**
 * The README's table of the manual gives the groups and their order.
 * @param {Page[]} docs
 * @returns {Group[]}
 */
function groupsOf(docs) {
  const rows = readFileSync("README.md", "utf8").matchAll(/^\| ([^|]+) \| (\[.*\]\(docs\/.*) \|$/gm);
  const groups = [...rows].map(([, title = "", links = ""]) => {
    const paths = [...links.matchAll(/\((docs\/[^)#]+)/g)].map(([, path]) => path);
    return { title, pages: paths.flatMap((path) => docs.filter((page) => page.path === path)) };
  });
  const others = docs.filter((page) => !groups.some((group) => group.pages.includes(page)));
  return others.length ? [...groups, { title: "More", pages: others }] : groups;
}

/**
 * @param {Page} current
 * @param {Group[]} groups
 */
function contents(current, groups) {
  /** @param {Page} page */
  const entry = (page) => {
    if (page !== current) return `<li><a href="${page.address}">${escapeHtml(page.title)}</a></li>`;
    const sections = page.sections
      .filter(({ level }) => level === 2)
      .map(({ anchor, title }) => `<li><a href="#${anchor}">${escapeHtml(title)}</a></li>`);
    const below = sections.length ? `<ul>${sections.join("")}</ul>` : "";
    return `<li><a href="${page.address}" aria-current="page">${escapeHtml(page.title)}</a>${below}</li>`;
  };
  return groups.map(
    ({ title, pages }) => `<h2>${escapeHtml(title)}</h2><ul>${pages.map(entry).join("")}</ul>`,
  );
}

/**
 * @param {Page} page
 * @param {Group[]} groups
 */
function document(page, groups) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(page.title)} · Manual</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<script src="theme.js"></script>
<script src="search.js" defer></script>
<script src="../embed.js" defer></script>
</head>
<body>
<header>
<a class="home" href="../"><img src="../icon.svg" alt="">CRD Playground</a>
<a href="index.html">Manual</a>
<a class="to-contents" href="#_contents">Contents</a>
<input id="_search" type="search" aria-label="Search the manual" placeholder="Search the manual" autocomplete="off">
</header>
<main>
<section id="_results" aria-label="Search results" hidden><h1>Search</h1><p role="status"></p><ol></ol></section>
<article>
${page.html}</article>
</main>
<nav id="_contents" aria-label="Contents">
${contents(page, groups).join("\n")}
</nav>
</body>
</html>
`;
}
