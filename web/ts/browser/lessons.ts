// The lessons, and how far the visitor has come in each, which the browser remembers apart from the work.

/** Written by scripts/lessons.js. */
declare const LESSONS: { name: string; title: string; summary: string; text: string }[];

const KEY = "crd-playground.progress.1";

/** For each lesson that was begun: the step last seen, from 0, and whether its end was ever reached. */
type Progress = Record<string, [step: number, finished: boolean] | undefined>;

export const lessonNames = () => LESSONS.map(({ name }) => name);
export const lessonTitle = (name: string) => find(name)?.title ?? "";
export const lessonSummary = (name: string) => find(name)?.summary ?? "";
export const lessonText = (name: string) => find(name)?.text;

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
