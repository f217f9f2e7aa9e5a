// The published editor's service worker, which has only the editor's folder for its scope.
// The page always comes from the site if it can, so nobody stays on an old version.

/** The build declares it: the page and all that it loads, by address from here, and a name for that whole. */
declare const release: { version: string; files: string[] };

interface Lifecycle {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** What is used of a service worker's scope, whose types cannot be loaded beside a page's. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: Lifecycle) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
};

const { scope } = self.registration;
const cachePrefix = `playsite:${scope} `;
const cacheName = cachePrefix + release.version;
const files = release.files.map((file) => new URL(file, scope).href);

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request(scope, { cache: "no-cache" }), ...files]);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName, ignoreVary: true });
}

async function page(request: Request): Promise<Response> {
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return (await kept(scope)) ?? Response.error();
  }
}

/** A file's name holds its hash, so the kept one is as good as the site's. */
async function file(request: Request): Promise<Response> {
  return (await kept(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (files.includes(request.url)) event.respondWith(file(request));
});
