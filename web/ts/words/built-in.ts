// The few messages that a script holds in every language, because it needs them when nothing can be fetched.

/** Written by scripts/languages/site.js, for each script: texts by language and id, with `{name}` for a value. */
declare const BUILT_IN_MESSAGES: Record<string, Record<string, string>>;

const MESSAGES = BUILT_IN_MESSAGES;

export const languages = () => Object.keys(MESSAGES);

export function say(id: string, values: Record<string, string | number> = {}, language = spoken()): string {
  const text = MESSAGES[language]?.[id] ?? MESSAGES.en?.[id] ?? id;
  return text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

/** A worker has no document, so the page gives it the language as its name. */
function spoken(): string {
  return typeof document === "object" ? document.documentElement.lang : self.name;
}
