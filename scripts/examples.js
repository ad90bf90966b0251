// Writes the examples and the recipes as scenario files, which the page fetches when one is chosen.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

/** What an example applies when it opens, in this order. Its other files are left for the visitor to apply. */
const SET_UP = ["crd.yaml", "access.yaml", "operator.yaml", "webhook.yaml", "configurations.yaml"];

/** @param {string} outdir */
export function writeExamples(outdir) {
  cpSync("static/recipes", outdir, { recursive: true });
  for (const name of readdirSync("static/examples")) {
    const present = readdirSync(`static/examples/${name}`);
    const setUp = SET_UP.filter((file) => present.includes(file));
    const rest = present.filter((file) => !setUp.includes(file));
    /** @param {string} file */
    const section = (file) => `-- ${file} --\n${readFileSync(`static/examples/${name}/${file}`)}`;
    const command = `-- terminal --\n$ kubectl apply ${setUp.map((file) => `-f ${file}`).join(" ")}\n`;
    // An editor shows the last file that it got.
    const parts = ["#! scenario 1 node warm-cache\n", ...setUp.map(section), command, ...rest.map(section)];
    writeFileSync(`${outdir}/${name}.txt`, parts.join(""));
  }
}
