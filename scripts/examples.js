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
    // An editor shows the last file that it got.
    const files = [...setUp, ...present.filter((file) => !setUp.includes(file))];
    const sections = files.map((file) => `-- ${file} --\n${readFileSync(`static/examples/${name}/${file}`)}`);
    const command = `kubectl apply ${setUp.map((file) => `-f ${file}`).join(" ")}`;
    writeFileSync(
      `${outdir}/${name}.txt`,
      `#! scenario 1 node warm-cache\n${sections.join("")}-- terminal --\n$ ${command}\n`,
    );
  }
}
