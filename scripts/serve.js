// Serves a folder on loopback: `node scripts/serve.js FOLDER PORT`. The browser tests use it too.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {{ port?: number, base?: string, headers?: Record<string, string> }} [options]
 *   `base` is the URL path of the folder, and `headers` go with every file.
 */
export async function serve(folder, { port = 0, base = "/", headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const path = posix.normalize(decodeURIComponent(new URL(request.url ?? "/", "http://host").pathname));
      if (!path.startsWith(base)) throw new Error("outside the site");
      const file = join(folder, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
      const body = await readFile(file);
      const type = MEDIA_TYPES[extname(file)] ?? "text/plain; charset=utf-8";
      const tag = `"${createHash("sha1").update(body).digest("hex")}"`;
      const known = request.headers["if-none-match"] === tag;
      response.writeHead(known ? 304 : 200, {
        "Content-Type": type,
        "Cache-Control": "no-cache",
        ETag: tag,
        ...headers,
      });
      response.end(known ? undefined : body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain", ...headers }).end("Not found\n");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    server,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

if (process.argv[1] === import.meta.filename) {
  const [folder = "dist", port = "8080"] = process.argv.slice(2);
  try {
    const { url } = await serve(folder, { port: Number(port) });
    console.log(`The playground is at ${url} (Ctrl+C stops the server)`);
  } catch (error) {
    console.error(`Cannot listen on port ${port}; choose another with PORT=. ${error}`);
    process.exitCode = 1;
  }
}
