// The page's worker. It answers each message of messages/src/protocol.rs with JSON, or with the error that ended it.
import init, { Session } from "./generated/engine.js";

function report(error: unknown) {
  postMessage({ message: error instanceof Error ? error.message : String(error) });
}

try {
  await init({ module_or_path: new URL("engine.wasm", import.meta.url) });
  const session = new Session();
  addEventListener("message", ({ data }: MessageEvent<string>) => {
    try {
      postMessage(session.answer(data));
    } catch (error) {
      report(error);
    }
  });
  postMessage("ready");
} catch (error) {
  report(error);
}
