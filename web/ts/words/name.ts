// What each language calls itself.
import { say } from "./built-in";

export const nameOf = (language: string) => say("language-name", {}, language);
