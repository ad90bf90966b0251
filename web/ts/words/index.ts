// The page's messages in the reader's language. web/src/words.rs declares this for Rust.
//
// It is a script of its own, which the others import, so that they all speak one language.
import { FluentBundle, FluentNumber, FluentResource } from "@fluent/bundle";
import { chosenLanguage, ENGLISH, keepAddressLanguage, primaryTag } from "./choice";
import { nameOf } from "./name";

export { languages, onAddressLanguage, rememberLanguage } from "./choice";
export { nameOf as languageName };

/** Written by scripts/languages/site.js, as is each translation's file. */
declare const ENGLISH_MESSAGES: string;

interface Translation {
  /** Fluent's syntax. */
  page: string;
  engine: string;
  lessons: Record<string, string>;
  recipes: Record<string, string>;
}

const NO_TRANSLATION: Translation = { page: "", engine: "", lessons: {}, recipes: {} };

const english = bundleOf(ENGLISH, ENGLISH_MESSAGES);
let spoken = { tag: ENGLISH, bundle: english, translation: NO_TRANSLATION };
/** Of several changes of language that are under way, only the last takes place. */
let wanted = ENGLISH;

keepAddressLanguage();
// The download runs beside that of the page's wasm.
const firstChoice = speak(chosenLanguage());

export const language = () => spoken.tag;
export const engineCatalogue = () => spoken.translation.engine;

/** Resolves to the first language's tag if it could not be fetched, and the page is in English instead. */
export const ready = async () => ((await firstChoice) ? undefined : wanted);

export function lessonTranslation(name: string): string | undefined {
  const { lessons } = spoken.translation;
  return Object.hasOwn(lessons, name) ? lessons[name] : undefined;
}

export const recipeTranslation = (name: string) => spoken.translation.recipes[name] ?? "";

/** For dates and times: the language as the reader's region writes it. */
export function locale(): string {
  return navigator.languages.find((locale) => primaryTag(locale) === spoken.tag) ?? spoken.tag;
}

/** A message that the translation lacks, or can't format, is said in English. */
export function say(id: string, values: Record<string, string | number | boolean> = {}): string {
  const variables: Record<string, string | FluentNumber> = {};
  for (const [name, value] of Object.entries(values)) {
    // As the engine writes them: line 1024, not line 1,024.
    variables[name] =
      typeof value === "number" ? new FluentNumber(value, { useGrouping: false }) : String(value);
  }
  for (const bundle of [spoken.bundle, english]) {
    const pattern = bundle.getMessage(id)?.value;
    const errors: Error[] = [];
    const text = pattern && bundle.formatPattern(pattern, variables, errors);
    if (text && errors.length === 0) return text;
  }
  return id;
}

/** Resolves to false, and keeps the present language, if the translation can't be fetched. */
export async function speak(tag: string): Promise<boolean> {
  wanted = tag;
  const translation = tag === ENGLISH ? NO_TRANSLATION : await fetchTranslation(tag).catch(() => undefined);
  if (translation && wanted === tag) {
    spoken = { tag, bundle: bundleOf(tag, translation.page), translation };
    keepForOffline(tag);
  }
  document.documentElement.lang = spoken.tag;
  showInStyles();
  return translation !== undefined;
}

async function fetchTranslation(tag: string): Promise<Translation> {
  const response = await fetch(new URL(`on-demand/languages/${tag}.json`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

function bundleOf(tag: string, messages: string): FluentBundle {
  // Isolation marks would be copied into files and commands, and no language here runs right to left.
  const bundle = new FluentBundle(tag, { useIsolating: false });
  bundle.addResource(new FluentResource(messages));
  return bundle;
}

/** On a first visit the service worker comes later than the translation, so it is told. */
async function keepForOffline(tag: string) {
  try {
    (await navigator.serviceWorker.ready).active?.postMessage({ language: tag });
  } catch {
    // Without a service worker, the whole page needs the network.
  }
}

/** The words that style sheets show with `content`. */
function showInStyles() {
  const texts = {
    "--drop-here": say("open-drop-here"),
    "--action-run": say("action-run"),
    "--action-done": say("action-done"),
    "--action-skipped": say("action-skipped"),
  };
  for (const [property, text] of Object.entries(texts)) {
    document.documentElement.style.setProperty(property, `"${CSS.escape(text)}"`);
  }
}
