// Rewrites a module, in Binaryen's text form, so that like code has like bytes and stands close together.
// That is worth a twentieth of its size after brotli. No instruction is added, removed or moved within a function.

/** Few functions have more parameters than this. */
const FRAME_POINTER_INDEX = 8;
/** A run of instructions that more functions share says nothing about any of them. */
const COMMON = 200;

/** @param {string} module */
export function regularize(module) {
  const start = module.indexOf("\n (func ") + 1;
  const end = module.lastIndexOf("\n )\n") + 4;
  const functions = module.slice(start, end).split(/^(?= \(func )/m);
  const ordered = bySimilarity(functions).map((code) => withoutAlignment(withFixedLocals(code)));
  return module.slice(0, start) + ordered.join("") + module.slice(end);
}

/**
 * Locals are numbered after the parameters, so the same code differs with their count. Unused ones even that out.
 * @param {string} code
 */
function withFixedLocals(code) {
  const [head = ""] = code.split("\n", 1);
  const locals = code.match(/^ {2}\(local .*\n/gm) ?? [];
  if (locals.length === 0) return code;
  const pointer = /\(local\.tee (\S+)\s+\(i32\.(?:sub|add)\s+\(global\.get /.exec(code)?.[1];
  const first = locals.find((local) => local.includes(` ${pointer} `));
  const unused = FRAME_POINTER_INDEX - (head.split("(param ").length - 1) + (first ? 0 : 1);
  const declarations = [
    "  (local i32)\n".repeat(Math.max(0, unused)),
    first ?? "",
    ...locals.filter((local) => local !== first),
  ];
  return code.replace(locals.join(""), () => declarations.join(""));
}

/**
 * Alignment is a hint that engines ignore, and one value for all takes the least room.
 * @param {string} code
 */
function withoutAlignment(code) {
  return code.replace(/\((\w+\.(?:load|store)\w*(?: offset=\d+)?)(?: align=\d+)?$/gm, "($1 align=1");
}

/**
 * Next comes always the function that shares the most rare runs of instructions with the last few.
 * @param {string[]} functions
 */
function bySimilarity(functions) {
  const waiting = functions.map((code) => ({ code, runs: runsOf(code), score: 0 }));
  /** @type {Map<string, typeof waiting>} */
  const holders = new Map();
  for (const holder of waiting) {
    for (const run of holder.runs) {
      if (!holders.has(run)) holders.set(run, []);
      holders.get(run)?.push(holder);
    }
  }
  /** @param {{ score: number, runs: Set<string> }} candidate */
  const likeness = ({ score, runs }) => score / (runs.size + 4);
  const ordered = [];
  while (waiting.length > 0) {
    const best = waiting.reduce((one, other) => (likeness(other) > likeness(one) ? other : one));
    waiting.splice(waiting.indexOf(best), 1);
    ordered.push(best.code);
    for (const other of waiting) other.score *= 0.7;
    for (const run of best.runs) {
      const sharing = holders.get(run) ?? [];
      if (sharing.length < COMMON) for (const other of sharing) other.score += sharing.length ** -0.5;
    }
  }
  return ordered;
}

/** @param {string} code */
function runsOf(code) {
  const instructions = code.match(/\(.*/g) ?? [];
  return new Set(instructions.map((_, at) => instructions.slice(at, at + 3).join("")));
}
