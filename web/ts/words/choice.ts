// Which language the reader wants: the address decides, then an earlier choice in the menu, then the browser.
import { languages } from "./built-in";

export { languages };
export const ENGLISH = "en";

const PARAMETER = "lang";
/** Holds a tag. The number is the format's version. */
const STORAGE_KEY = "crd-playground.language.1";

export function primaryTag(locale: string): string {
  return locale
    .trim()
    .toLowerCase()
    .replace(/[-_].*/, "");
}

/** The first of these that there is a translation for: `fr` for `fr-CA`. */
export function firstKnown(locales: readonly (string | null | undefined)[]): string | undefined {
  return locales.map((locale) => primaryTag(locale ?? "")).find((tag) => languages().includes(tag));
}

export function chosenLanguage(): string {
  const inQuery = new URLSearchParams(location.search).get(PARAMETER);
  return firstKnown([inFragment(PARAMETER), inQuery, remembered(), ...navigator.languages]) ?? ENGLISH;
}

/** The page replaces the fragment as the reader moves on, so its language is copied to the query, which stays. */
export function keepAddressLanguage() {
  const tag = firstKnown([inFragment(PARAMETER)]);
  if (!tag || inFragment("embed") !== null) return;
  const address = new URL(location.href);
  address.searchParams.set(PARAMETER, tag);
  history.replaceState(history.state, "", address);
}

export function onAddressLanguage(change: (tag: string) => void) {
  addEventListener("hashchange", () => {
    keepAddressLanguage();
    const tag = firstKnown([inFragment(PARAMETER)]);
    if (tag) change(tag);
  });
}

/** A choice in the menu takes the place of the address's. */
export function rememberLanguage(tag: string) {
  const address = new URL(location.href);
  const parameters = address.hash.slice(1).split("&");
  address.hash = parameters.filter((parameter) => !parameter.startsWith(`${PARAMETER}=`)).join("&");
  address.searchParams.delete(PARAMETER);
  try {
    localStorage.setItem(STORAGE_KEY, tag);
  } catch {
    address.searchParams.set(PARAMETER, tag);
  }
  history.replaceState(history.state, "", address);
}

function inFragment(name: string): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

function remembered(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}
