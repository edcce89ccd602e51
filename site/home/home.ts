import { part } from "../page/dom.ts";
import type { Mount } from "../page/site.ts";

export const mountHome: Mount = (root, { store }, signal) => {
  const rows = [...root.querySelectorAll<HTMLElement>("[data-slug]")];
  const showProgress = () => {
    for (const row of rows) {
      part(row, "solved").hidden = store.read("progress", row.dataset.slug!)?.accepted === undefined;
    }
  };
  showProgress();
  store.watch(showProgress, signal);
};
