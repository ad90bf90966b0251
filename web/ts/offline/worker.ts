// The service worker. It keeps one whole release of the site, and serves the site from it.

/** Written by scripts/offline.js. */
declare const RELEASE: {
  name: string;
  folder: string;
  /** The hash of each file. */
  files: Record<string, string>;
  /** The file of each language. One is stored only once the visitor has chosen it. */
  translations: Record<string, string>;
};

// TypeScript's own types for service workers cannot be loaded beside those of the DOM.
interface WorkerEvent {
  request: Request;
  data?: { language?: string };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "fetch" | "message",
    listener: (event: WorkerEvent) => void,
  ): void;
};

const { scope } = self.registration;
/** One origin may hold several copies of the site. */
const FAMILY = `crd-playground ${scope} `;
const CACHE = FAMILY + RELEASE.name;

function requestFor(name: string) {
  // Some hosts add their own markup to pages.
  return new Request(scope + name, { cache: "no-cache", integrity: name === "" ? "" : RELEASE.files[name] });
}

/** This release's files for the languages that an earlier one has stored. */
async function translationsInUse() {
  const stored: string[] = [];
  for (const name of (await caches.keys()).filter((name) => name.startsWith(FAMILY))) {
    for (const { url } of await (await caches.open(name)).keys()) stored.push(url);
  }
  const isStored = (name: string) => stored.some((url) => url.endsWith(name.slice(RELEASE.folder.length)));
  return Object.values(RELEASE.translations).filter(isStored);
}

async function keepTranslation(language = "") {
  const name = RELEASE.translations[language];
  const cache = await caches.open(CACHE);
  if (name && !(await cache.match(scope + name, { ignoreVary: true }))) await cache.add(requestFor(name));
}

/** The hashes make this fail while a deployment is half done; the next visit tries again. */
async function install() {
  const translations = Object.values(RELEASE.translations);
  const always = Object.keys(RELEASE.files).filter((name) => !translations.includes(name));
  const cache = await caches.open(CACHE);
  await cache.addAll([...always, ...(await translationsInUse())].map(requestFor));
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
self.addEventListener("message", (event) => event.waitUntil(keepTranslation(event.data?.language)));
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
