// `node scripts/languages` lists what is wrong with the catalogues.
// `node scripts/languages NAME...` first stamps translations as up to date. A name is a feature or a message,
// in all languages or in one: `review`, `fr/review`, `ja/review-no-status`.
import { stamp } from "./catalogues.js";
import { findProblems } from "./check.js";

stamp(process.argv.slice(2));
const problems = findProblems();
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
