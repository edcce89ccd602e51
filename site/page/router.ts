import { part, readJson } from "./dom.ts";
import type { SiteConfig } from "./site.ts";

/** Where pages come from, and how the address bar shows them. Paths start at the site's root. */
export interface Addresses {
  fetchPage(path: string): Promise<string>;
  /** The address for a path, which may have a #fragment. */
  href(path: string): string;
  current(): string;
}

// Relative links resolve against this, since the page may have no useful address of its own.
const VIRTUAL_ROOT = "https://site.invalid/root/";

/** Moves between the site's pages without a reload, so that Python stays started. */
export class Router {
  #path: string;
  #latest = 0;

  constructor(
    private config: SiteConfig,
    private addresses: Addresses,
    private mount: (page: HTMLElement, path: string) => void,
  ) {
    this.#path = config.path;
    addEventListener("click", (event) => this.#follow(event));
    addEventListener("popstate", () => this.open(addresses.current(), false));
  }

  async open(target: string, record = true): Promise<void> {
    const [path, fragment] = target.split("#");
    const turn = ++this.#latest;
    const page = path === this.#path ? undefined : await this.#fetch(path);
    if (turn !== this.#latest) return;
    if (page === null) return record ? location.assign(this.addresses.href(target)) : location.reload();
    try {
      if (record) history.pushState(null, "", this.addresses.href(target));
    } catch {
      // A sandboxed frame has no history to write to.
    }
    if (page) {
      this.#path = path;
      document.title = page.title;
      part(document, "links").replaceWith(part(page, "links"));
      part(document, "page").replaceWith(part(page, "page"));
      this.mount(part(document, "page"), path);
      scrollTo(0, 0);
    }
    const landing = fragment
      ? document.getElementById(decodeURIComponent(fragment))
      : page && document.querySelector("h1");
    if (!landing) return;
    if (landing.tabIndex < 0) landing.tabIndex = -1;
    landing.focus({ preventScroll: true });
    if (fragment) landing.scrollIntoView();
  }

  /** Null if only a real navigation will do: the page is unreachable, or needs other scripts than these. */
  async #fetch(path: string): Promise<Document | null> {
    try {
      const page = new DOMParser().parseFromString(await this.addresses.fetchPage(path), "text/html");
      return readJson<SiteConfig>(page, "config").engine === this.config.engine ? page : null;
    } catch {
      return null;
    }
  }

  #follow(event: MouseEvent) {
    const link = (event.target as Element).closest?.("a[href]:not([download], [target])");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
      return;
    }
    const { href, pathname } = new URL(link.getAttribute("href")!, VIRTUAL_ROOT + this.#path);
    if (!href.startsWith(VIRTUAL_ROOT) || !pathname.endsWith(".html")) return;
    event.preventDefault();
    this.open(href.slice(VIRTUAL_ROOT.length));
  }
}
