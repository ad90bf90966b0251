// The service worker. It keeps one whole release of the site, and serves the site from it.

/** Written by scripts/offline.js: a name for this release, its folder, and the hash of each of its files. */
declare const RELEASE: { name: string; folder: string; files: Record<string, string> };

// TypeScript's own types for service workers cannot be loaded beside those of the DOM.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** One origin may hold several copies of the site. */
const FAMILY = `crd-playground ${scope} `;
const CACHE = FAMILY + RELEASE.name;

/** The hashes make this fail while a deployment is half done; the next visit tries again. */
async function install() {
  const requests = Object.entries(RELEASE.files).map(([name, integrity]) => {
    // Some hosts add their own markup to pages.
    return new Request(scope + name, { cache: "no-cache", integrity: name === "" ? "" : integrity });
  });
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  const page = await (await cache.match(scope))?.text();
  if (!page?.includes(RELEASE.folder)) {
    await caches.delete(CACHE);
    throw new Error("index.html is of another release");
  }
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(name: string, request: Request) {
  return (await caches.match(scope + name, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const name = url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/^index\.html$/, "");
  if (method === "GET" && url.startsWith(scope) && Object.hasOwn(RELEASE.files, name)) {
    event.respondWith(answer(name, event.request));
  }
});

export {};
