/**
 * The service worker. The build puts `BUILD` before it: a version, and the files to keep.
 *
 * The page itself comes from the network while there is one, so a visit gets any new version. Each
 * version's files are cached together, and a page never mixes two.
 */

/* global BUILD */

const { scope } = self.registration;
const PREFIX = `parlour ${scope} `;
const CACHE = PREFIX + BUILD.version;

/** How long a slow network may keep a visit waiting. */
const PATIENCE_MS = 3000;

/** A tab that was open before an update may still ask for the files of its version. */
const VERSIONS_KEPT = 2;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(scope, { cache: "no-cache" }), ...BUILD.files]);
  await self.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, 1 - VERSIONS_KEPT).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => {}), late]);
  if (response?.ok && !response.redirected) return response;
  return (await caches.match(scope, { cacheName: CACHE })) ?? fetch(request);
}

async function file(request) {
  const options = { ignoreVary: true };
  const cache = await caches.open(CACHE);
  const kept = (await cache.match(request, options)) ?? (await caches.match(request, options));
  const response = kept ?? (await fetch(request));
  const isOptional = BUILD.optional.some((name) => scope + name === request.url);
  if (isOptional && response.ok) await cache.put(request, response.clone());
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  const isPage = address === scope || address === `${scope}index.html`;
  event.respondWith(isPage ? page(request) : file(request));
});
