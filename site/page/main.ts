import { mountHome } from "../home/home.ts";
import { mountProblem } from "../problem/problem.ts";
import { mountWorkDialog } from "../work/dialog.ts";
import { Store } from "../work/store.ts";
import { part, readJson } from "./dom.ts";
import { onWebHost } from "./hosting.ts";
import { Notices } from "./notices.ts";
import { offerOfflineCopy } from "./offline.ts";
import { Python } from "./python.ts";
import { Router } from "./router.ts";
import type { Mount, Site, SiteConfig } from "./site.ts";

const MOUNTS: Record<string, Mount> = { home: mountHome, problem: mountProblem };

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
  const mount = (page: HTMLElement) => {
    mounted.abort();
    mounted = new AbortController();
    if (location.protocol !== "file:") startPython(page, mounted.signal);
    MOUNTS[page.dataset.kind!]?.(page, site, mounted.signal);
  };

  if (location.protocol === "file:") {
    status.textContent = "Python needs a web server";
    const remedy = "Run “python3 -m http.server” in the site's folder, and open the address that it prints.";
    notices.show("python", `This site was opened from disk, where browsers do not let it load Python. ${remedy}`);
  }
  mountWorkDialog(document.body, site);
  mount(part(document, "page"));
  new Router(config, addresses, mount);
  if (!embedded) offerOfflineCopy(site, root, part(document, "offline"), site.fetchAhead);
}

document.documentElement.dataset.started = "";
main();
