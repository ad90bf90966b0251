// Starts the release that index.html names, or says why it cannot. It is a classic script, so that old browsers run it.
//
// It lies outside the release's folder, to be there when that folder is gone. So a cache may pair it with the
// index.html of another release: what it reads of index.html and of the folder must not change.
import { compile } from "./wasm";
import { say } from "./words/built-in";
import { chosenLanguage } from "./words/choice";

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

async function start(folder: URL) {
  const module = await compile(new URL("crd-playground-web_bg.wasm", folder));
  const bindings: Bindings = await import(new URL("crd-playground-web.js", folder).href).catch((error) => {
    throw new Error(say("start-script-missing", { message: error.message }));
  });
  await bindings.default({ module_or_path: module });
}

function explain(error: unknown) {
  const status = document.getElementById("starting");
  if (!status) throw error;
  const heading = document.createElement("strong");
  heading.textContent = say("start-failed");
  const reload = document.createElement("button");
  reload.textContent = say("start-reload");
  reload.addEventListener("click", () => location.reload());
  status.textContent = "";
  status.setAttribute("role", "alert");
  status.append(heading, " ", error instanceof Error ? error.message : String(error), " ", reload);
}

function greet() {
  document.documentElement.lang = chosenLanguage();
  const texts = { starting: say("start-loading"), requirements: say("start-requirements") };
  for (const [id, text] of Object.entries(texts)) {
    const element = document.getElementById(id);
    if (element) element.textContent = text;
  }
}

greet();
start(new URL(document.currentScript?.dataset.release ?? "", document.baseURI)).catch(explain);
