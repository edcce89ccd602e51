import { Assets } from "./assets.ts";
import type { Addresses } from "./router.ts";
import type { SiteConfig } from "./site.ts";

/** How this copy of the site reaches its own files. */
export interface Hosting {
  root: URL;
  assets: Assets;
  addresses: Addresses;
}

export function onWebHost(config: SiteConfig): Hosting {
  const depth = config.path.split("/").length - 1;
  const root = new URL("./" + "../".repeat(depth), location.href);
  const { search } = location;
  // Reading `caches` throws in a sandboxed frame, and it is absent over plain HTTP.
  const cache = Promise.resolve().then(() => caches.open(`etude:${root.pathname}:assets`)).catch(() =>
    undefined
  );
  return {
    root,
    assets: new Assets((path, options) => fetch(new URL(path, root), options), cache, root),
    addresses: {
      fetchPage: async (path) =>
        (await fetch(new URL(path, root), { signal: AbortSignal.timeout(10_000) })).text(),
      href: (path) => Object.assign(new URL(path, root), { search }).href,
      current: () =>
        location.pathname.replace(/\/$/, "/index.html").slice(root.pathname.length) + location.hash,
    },
  };
}
