// Reads the Fluent catalogues, static/languages/LANGUAGE/FEATURE.ftl.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import {
  Comment,
  FluentSerializer,
  Junk,
  Message,
  parse,
  Resource,
  serialize,
  Visitor,
} from "@fluent/syntax";

export const FOLDER = "static/languages";
/** The English of the feature `fields`, from {@link FOLDER}. It is the engine's data, as `kubectl explain` prints it. */
const DESCRIPTIONS = "../../core/cluster/src/server/openapi/descriptions.txt";
export const DESCRIPTIONS_FEATURE = "fields";
/** The comment above a translation: the hash of the English that it was made from. */
const STAMP = /^en ([0-9a-f]{6})$/m;

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} feature
 * @property {string} file
 * @property {Set<string>} variables
 * @property {string} hash of the message without its comment
 * @property {string | undefined} stamp
 */

/** The languages other than English. */
export function translatedLanguages(folder = FOLDER) {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory() && entry.name !== "en").map((entry) => entry.name);
}

/**
 * @param {string} language
 * @param {string} folder
 */
function readFiles(language, folder) {
  const names = readdirSync(join(folder, language)).filter((name) => name.endsWith(".ftl"));
  return names.sort().map((name) => {
    const file = join(folder, language, name);
    const resource = parse(readFileSync(file, "utf8"), { withSpans: false });
    return { file, feature: basename(name, ".ftl"), resource };
  });
}

/** @param {Message} message */
const bare = (message) => new Message(message.id, message.value, message.attributes);

/** @param {string} text */
const shortHash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 6);

/**
 * Our descriptions of fields, as messages. Those that are Kubernetes' own text end in a link, and are not translated.
 * @param {string} folder
 * @returns {Entry[]}
 */
function readDescriptions(folder) {
  const file = join(folder, DESCRIPTIONS);
  const lines = existsSync(file) ? readFileSync(file, "utf8").trim().split(/\r?\n/) : [];
  return lines
    .filter((line) => !line.includes("More info: "))
    .map((line) => ({
      id: `field-${line.split(" ")[0]?.replace(".", "-")}`,
      feature: DESCRIPTIONS_FEATURE,
      file,
      variables: new Set(),
      hash: shortHash(line),
      stamp: undefined,
    }));
}

class Variables extends Visitor {
  /** @type {Set<string>} */
  names = new Set();

  /** @param {import("@fluent/syntax").VariableReference} reference */
  visitVariableReference(reference) {
    this.names.add(reference.id.name);
  }
}

/**
 * The messages of a language by their ids, and what is wrong with its files by themselves.
 * @param {string} language
 */
export function readCatalogue(language, folder = FOLDER) {
  /** @type {Map<string, Entry>} */
  const messages = new Map();
  const problems = [];
  for (const { file, feature, resource } of readFiles(language, folder)) {
    for (const entry of resource.body) {
      if (entry instanceof Junk) {
        problems.push(`${file}: ${entry.annotations[0]?.message}: ${entry.content.split("\n")[0]}`);
      }
      if (!(entry instanceof Message)) continue;
      const id = entry.id.name;
      if (messages.has(id)) problems.push(`${file}: ${id} is also in ${messages.get(id)?.file}`);
      const variables = new Variables();
      variables.visit(entry);
      const hash = shortHash(new FluentSerializer().serializeEntry(bare(entry)));
      const stamp = entry.comment?.content.match(STAMP)?.[1];
      messages.set(id, { id, feature, file, variables: variables.names, hash, stamp });
    }
  }
  if (language === "en") {
    for (const description of readDescriptions(folder)) messages.set(description.id, description);
  }
  return { messages, problems };
}

/**
 * A language as the page fetches it: one text, without comments.
 * @param {string} language
 * @param {(feature: string) => boolean} isWanted
 */
export function bundleCatalogue(language, isWanted = () => true, folder = FOLDER) {
  const files = readFiles(language, folder).filter(({ feature }) => isWanted(feature));
  const entries = files.flatMap(({ resource }) => resource.body);
  return serialize(new Resource(entries.filter((entry) => entry instanceof Message).map(bare)), {});
}

/**
 * Records that translations say what their English says now.
 * @param {string[]} names features and ids of messages, each perhaps after a language and a slash
 */
export function stamp(names, folder = FOLDER) {
  const english = readCatalogue("en", folder).messages;
  for (const language of translatedLanguages(folder)) {
    /** @param {string} name */
    const isNamed = (name) => names.includes(name) || names.includes(`${language}/${name}`);
    for (const { file, feature, resource } of readFiles(language, folder)) {
      const messages = resource.body.filter((entry) => entry instanceof Message);
      const named = messages.filter((message) => isNamed(feature) || isNamed(message.id.name));
      for (const message of named) {
        const hash = english.get(message.id.name)?.hash;
        const note = message.comment?.content.replace(STAMP, "").trim();
        if (hash) message.comment = new Comment(note ? `${note}\nen ${hash}` : `en ${hash}`);
      }
      if (named.length > 0) writeFileSync(file, serialize(resource, { withJunk: true }));
    }
  }
}
