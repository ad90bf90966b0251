// The lessons, and how far the visitor has come in each, which the browser remembers apart from the work.
import { lessonTranslation } from "../words";
import { loadProse } from "./prose";

/** Written by scripts/lessons.js. */
declare const LESSONS: { name: string; title: string; summary: string }[];

const KEY = "crd-playground.progress.1";

/** For each lesson that was begun: the step last seen, from 0, and whether its end was ever reached. */
type Progress = Record<string, [step: number, finished: boolean] | undefined>;

export const lessonNames = () => LESSONS.map(({ name }) => name);

/** A translation begins as its lesson does: with the summary, and then the title. */
export function lessonTitle(name: string) {
  return /^# (.+)/m.exec(lessonTranslation(name) ?? "")?.[1] ?? find(name)?.title ?? "";
}

export function lessonSummary(name: string) {
  return /^<!--.*\r?\n([^#\s].*)/.exec(lessonTranslation(name) ?? "")?.[1] ?? find(name)?.summary ?? "";
}

/** In English. It fails if the lesson exists and cannot be fetched. */
export async function lessonText(name: string) {
  if (!find(name)) return undefined;
  const address = new URL(`on-demand/lessons/${name}.txt`, import.meta.url);
  const [response] = await Promise.all([fetch(address), loadProse()]);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.text();
}

export const stepReached = (name: string) => Math.max(Number(progress()[name]?.[0]) || 0, 0);
export const isFinished = (name: string) => progress()[name]?.[1] === true;

export function keepProgress(name: string, step: number, finished: boolean) {
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ ...progress(), [name]: [step, finished || isFinished(name)] }),
    );
  } catch {
    // The address still holds the step.
  }
}

function find(wanted: string) {
  return LESSONS.find(({ name }) => name === wanted);
}

function progress(): Progress {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}
