import { drawFigures } from "../charts/figure.ts";
import { mountHome } from "../home/home.ts";
import { mountWorkDialog } from "../work/dialog.ts";
import { Store } from "../work/store.ts";
import { part, readJson } from "./dom.ts";
import { onWebHost } from "./hosting.ts";
import { fetchModule, loadModule, type Modules } from "./modules.ts";
import { Notices } from "./notices.ts";
import { offerOfflineCopy } from "./offline.ts";
import { Python } from "./python.ts";
import { Router } from "./router.ts";
import type { Site, SiteConfig } from "./site.ts";

// The editor takes a while to build, so a Python whose files are at hand is sent on its way first.
const HEAD_START_MS = 150;

function main() {
  const config = readJson<SiteConfig>(document, "config");
  const notices = new Notices(part(document, "notices"));
  const status = part(document, "status");
  const progress = part<HTMLProgressElement>(document, "progress");
  const framed = parent !== self;
  const embedded = framed || new URLSearchParams(location.search).has("embed");
  const metered = Boolean((navigator as { connection?: { saveData?: boolean } }).connection?.saveData);

  const { root, assets, addresses } = onWebHost(config);
  const python = new Python(config, assets, notices, status);
  assets.onProgress = (fraction) => {
    progress.hidden = fraction >= 1 || status.dataset.state !== "busy";
    progress.value = fraction;
  };
  const store = new Store(config.course.id, "");
  const site: Site = { config, assets, python, store, notices, fetchAhead: !embedded && !metered };

  const startPython = (page: HTMLElement, signal: AbortSignal) => {
    const needed = page.dataset.python !== undefined;
    if (site.fetchAhead || (needed && !framed)) return python.start();
    if (!status.dataset.state) status.textContent = needed ? "Python starts when you begin" : "";
    // A course page may hold many frames, and each Python takes memory.
    for (const type of needed ? ["focusin", "pointerdown"] : []) {
      page.addEventListener(type, () => python.start(), { once: true, signal });
    }
  };
  let mounted = new AbortController();
  const mount = async (page: HTMLElement) => {
    mounted.abort();
    const { signal } = mounted = new AbortController();
    const kind = page.dataset.kind as Exclude<keyof Modules, "charts"> | "home" | undefined;
    drawFigures(page, site);
    if (kind === "home") mountHome(page, site, signal);
    if (!kind || kind === "home") return startPython(page, signal);
    try {
      // On a slow link, the page's own script comes before the runtime.
      await fetchModule(site, kind);
      startPython(page, signal);
      if (status.dataset.state) await Promise.race([python.underWay, delay(HEAD_START_MS)]);
      const mountPage = await loadModule(site, kind);
      if (!signal.aborted) mountPage(page, site, signal);
    } catch (error) {
      status.textContent = "Python could not start";
      notices.show("python", `This page could not start. ${(error as Error).message}`, {
        Retry: () => mount(page),
      });
    }
  };

  if (location.protocol === "file:") {
    status.textContent = "Python needs a web server";
    const remedy = "Run “python3 -m http.server” in the site's folder, and open the address that it prints.";
    return notices.show(
      "python",
      `This site was opened from disk, where browsers do not let it load Python. ${remedy}`,
    );
  }
  mountWorkDialog(document.body, site);
  mount(part(document, "page"));
  new Router(config, addresses, mount);
  if (!embedded) offerOfflineCopy(site, root, part(document, "offline"), site.fetchAhead);
}

function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

document.documentElement.dataset.started = "";
main();
