// The page's worker. It answers each message of messages/src/protocol.rs with bytes, or with the error that ended it.
// Before that it may post whether it is downloading, as a boolean. It first gets the engine, from browser/engine.ts.
import { extrasFrom } from "../../js/package/extras";
import init, { provideExtras, Session } from "../../js/pkg/engine.js";
import { EngineParts } from "./engine-parts";
import { compile } from "./wasm";

const REST = new URL("on-demand/engine-rest.wasm", import.meta.url);

function report(error: unknown) {
  postMessage({ message: error instanceof Error ? error.message : String(error) });
}

/** A worker may wait for the network, and the page stays responsive meanwhile. */
function download(url: URL): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  postMessage(true);
  try {
    request.send();
  } finally {
    postMessage(false);
  }
  if (request.status !== 200) throw new Error(`${url} answered ${request.status}`);
  return request.response;
}

const parts = new EngineParts(() => download(REST));
let hasAskedForRest = false;

/** After the first answer the line is free. If this fails, the rest is fetched when it is needed. */
function fetchRest() {
  if (hasAskedForRest) return;
  hasAskedForRest = true;
  compile(REST).then(
    (rest) => parts.join(rest),
    () => {},
  );
}

function receiveEngine(): Promise<WebAssembly.Module> {
  return new Promise((resolve, reject) => {
    const settle = ({ data }: MessageEvent) => (data instanceof WebAssembly.Module ? resolve : reject)(data);
    addEventListener("message", settle, { once: true });
  });
}

try {
  const module = await receiveEngine();
  await parts.startWith(() => init({ module_or_path: module }));
  provideExtras(extrasFrom(() => download(new URL("on-demand/extras.wasm", import.meta.url))));
  const session = new Session();
  addEventListener("message", ({ data }: MessageEvent<Uint8Array>) => {
    try {
      postMessage(session.answer(data));
      if (!parts.isWhole && session.hasRunCommand()) fetchRest();
    } catch (error) {
      report(error);
    }
  });
  postMessage(new Uint8Array());
} catch (error) {
  report(error);
}
