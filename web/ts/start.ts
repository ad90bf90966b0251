// Starts the release that index.html names, or says why it cannot. It is a classic script, so that old browsers run it.
//
// It lies outside the release's folder, to be there when that folder is gone. So a cache may pair it with the
// index.html of another release: what it reads of index.html and of the folder must not change.
import { compile } from "./wasm";

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

async function start(folder: URL) {
  const module = await compile(new URL("crd-playground-web_bg.wasm", folder));
  const bindings: Bindings = await import(new URL("crd-playground-web.js", folder).href).catch((error) => {
    throw new Error(
      `A script is missing, or this browser is too old for it. The browser says: ${error.message}`,
    );
  });
  await bindings.default({ module_or_path: module });
}

function explain(error: unknown) {
  const status = document.getElementById("starting");
  if (!status) throw error;
  const heading = document.createElement("strong");
  heading.textContent = "The playground cannot start.";
  const reload = document.createElement("button");
  reload.textContent = "Reload";
  reload.addEventListener("click", () => location.reload());
  status.textContent = "";
  status.setAttribute("role", "alert");
  status.append(heading, " ", error instanceof Error ? error.message : String(error), " ", reload);
}

start(new URL(document.currentScript?.dataset.release ?? "", document.baseURI)).catch(explain);
