// Checks what callers pass. The engine would read a wrong type as memory, and an ignored one would make a test pass.
import type { Texts } from "./index.js";

export function text(name: string, value: string): string {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  return value;
}

export function flag(name: string, value: boolean | undefined): boolean {
  if (typeof (value ?? false) !== "boolean") throw new TypeError(`${name} must be true or false`);
  return value ?? false;
}

/** A number will not do, since 1.30 would arrive as 1.3. */
export function release(name: string | undefined): string | undefined {
  return name === undefined ? name : text("kubernetes", name);
}

export function whole(name: string, value: number): number {
  if (typeof value !== "number" || !(value >= 0 && value <= Number.MAX_SAFE_INTEGER)) {
    throw new RangeError(`${name} must be a number from 0 to 2^53`);
  }
  return Math.floor(value);
}

export function record<T extends object>(name: string, value: T): T {
  if (!isRecord(value)) throw new TypeError(`${name} must be a plain object`);
  return value;
}

export function entries(name: string, texts: Texts | Headers): [string, string][] {
  const isCollection = ["Map", "Headers"].includes(typeOf(texts));
  if (!isCollection && !(isRecord(texts) && inheritsNothing(texts))) {
    throw new TypeError(`${name} must be a plain object, a Map or Headers, not ${typeOf(texts)}`);
  }
  const pairs = isCollection ? [...(texts as Iterable<[string, string]>)] : Object.entries(texts);
  return pairs.map(([key, value]) => [text(`a key of ${name}`, key), text(`${name}["${key}"]`, value)]);
}

export function instant(name: string, value: Date | number): number {
  if (!["Date", "Number"].includes(typeOf(value))) throw new TypeError(`${name} must be a Date or a number`);
  return whole(name, Number(value));
}

/** `fetch` takes headers in a second argument. Ignoring them would send the request as the administrator. */
export function noOptions(name: string, second: unknown): void {
  if (typeof second === "object" && second !== null) {
    throw new TypeError(`${name} takes one argument: { path, headers }`);
  }
}

/** Inherited entries and a class's getters would be overlooked. */
function inheritsNothing(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function isRecord(value: object): boolean {
  return typeOf(value) === "Object" && !(Symbol.iterator in value);
}

/** Unlike `instanceof`, this knows values from another realm, such as Jest's or a frame's. */
function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
