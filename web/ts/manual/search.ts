// Searches the manual's sections. While there is a query, the results stand in the place of the article.
import MiniSearch, { type SearchResult } from "minisearch";

/** Written by scripts/manual/index.js. The id is its address. */
interface Section {
  id: string;
  page: string;
  title: string;
  text: string;
}

const MOST_RESULTS = 20;
const EXCERPT = { before: 60, length: 220 };

const input = find<HTMLInputElement>("#_search");
const results = find("#_results");
const status = find("#_results [role=status]");
const list = find("#_results ol");
const article = find("article");

let index: Promise<MiniSearch<Section>> | undefined;

async function loadIndex() {
  const sections: Section[] = await (await fetch("search.json")).json();
  const loaded = new MiniSearch<Section>({
    fields: ["page", "title", "text"],
    storeFields: ["page", "title", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    searchOptions: { boost: { title: 4, page: 2 }, combineWith: "AND", prefix: true, fuzzy: 0.15 },
  });
  loaded.addAll(sections);
  return loaded;
}

async function search() {
  const query = input.value.trim();
  results.hidden = !query;
  article.hidden = Boolean(query);
  if (!query) return;
  try {
    index ??= loadIndex();
    const found = (await index).search(query);
    if (query !== input.value.trim()) return;
    status.textContent = found.length
      ? `Sections found: ${found.length}`
      : "No section has all of these words.";
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map(entry));
    scrollTo(0, 0);
  } catch {
    index = undefined;
    status.textContent = "The index of the manual could not be loaded. Check the connection, and type again.";
  }
}

function entry({ id, page, title, text, terms }: SearchResult): HTMLElement {
  const link = Object.assign(document.createElement("a"), { href: id });
  link.textContent = page === title ? title : `${page} › ${title}`;
  const item = document.createElement("li");
  item.append(link, excerpt(text, terms));
  return item;
}

/** The text around the first of the terms, with each of them marked. A term has only letters and digits. */
function excerpt(text: string, terms: string[]): HTMLElement {
  const anyTerm = new RegExp(`\\b(${terms.join("|")})\\b`, "i");
  const start = text.lastIndexOf(" ", text.search(anyTerm) - EXCERPT.before) + 1;
  const end = start + EXCERPT.length;
  const shown = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  const paragraph = document.createElement("p");
  for (const [place, textContent] of shown.split(anyTerm).entries()) {
    paragraph.append(
      place % 2 ? Object.assign(document.createElement("mark"), { textContent }) : textContent,
    );
  }
  return paragraph;
}

function find<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

input.addEventListener("input", search);
input.addEventListener("keydown", (event) => {
  if (results.hidden || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  list.querySelector("a")?.[event.key === "Enter" ? "click" : "focus"]();
});
// A link may lead into this very article, which must be back before the browser scrolls there.
addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement) || target.pathname !== location.pathname) return;
  input.value = "";
  search();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === input) return;
  event.preventDefault();
  input.focus();
});
