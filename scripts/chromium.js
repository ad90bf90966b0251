// Finds the browser that the tests drive. As a program, it prints the path.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const APPLICATIONS = ["Chromium", "Google Chrome"];

export function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = [
    process.env.CHROMIUM ?? "",
    ...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))),
    ...APPLICATIONS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
  ];
  const found = candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium was not found: install it, or set CHROMIUM to its path");
  return found;
}

if (process.argv[1] === import.meta.filename) console.log(chromiumPath());
