import { button, el, part } from "../page/dom.ts";
import type { Store } from "../work/store.ts";

/** Lists a problem's recent submissions, and the drafts that something replaced. */
export function mountHistoryDialog(
  root: HTMLElement,
  store: Store,
  slug: string,
  restore: (code: string) => void,
) {
  const dialog = part<HTMLDialogElement>(root, "history");
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  part(dialog, "close").onclick = () => dialog.close();
  part(root, "open-history").onclick = () => {
    const rows = (store.read("history", slug)?.versions ?? []).map(({ code, label, at }) => {
      const date = new Date(at);
      const summary = el("summary", {}, el("strong", {}, label), " ", isNaN(+date) ? "" : when.format(date));
      const choose = () => {
        dialog.close();
        restore(code);
      };
      return el("li", {}, el("details", {}, summary, el("pre", {}, code)), button("Restore", choose));
    });
    part(dialog, "versions").replaceChildren(...rows);
    part(dialog, "none").hidden = rows.length > 0;
    dialog.showModal();
  };
}
