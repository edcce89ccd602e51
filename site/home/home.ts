import { part } from "../page/dom.ts";
import type { Mount } from "../page/site.ts";

export const mountHome: Mount = (root, { store }, signal) => {
  const rows = [...root.querySelectorAll<HTMLElement>("[data-slug]")];
  const isSolved = (row: HTMLElement) => store.read("progress", row.dataset.slug!)?.accepted !== undefined;
  const editedAt = (row: HTMLElement) => store.read("draft", row.dataset.slug!)?.at ?? -1;

  const showProgress = () => {
    for (const row of rows) part(row, "solved").hidden = !isSolved(row);
    // From the problem last worked on, to the first that is still unsolved.
    const latest = rows.indexOf(rows.reduce((best, row) => editedAt(row) > editedAt(best) ? row : best));
    const next = [...rows.slice(latest), ...rows].find((row) => !isSolved(row));
    const link = part(root, "continue");
    const solved = rows.filter(isSolved).length;
    link.hidden = !next;
    part(root, "tally").textContent = `${solved} of ${rows.length} solved`;
    if (!next) return;
    const title = next.querySelector("a")!;
    link.setAttribute("href", title.getAttribute("href")!);
    link.textContent = `${
      solved || editedAt(rows[latest]) >= 0 ? "Continue" : "Start"
    }: ${title.textContent}`;
  };
  showProgress();
  store.watch(showProgress, signal);
  if (root.querySelector("[data-part=filter]")) mountFilter(root, rows);
};

function mountFilter(root: HTMLElement, rows: HTMLElement[]) {
  const [search, tag] = ["search", "tag"].map((name) => part<HTMLInputElement>(root, name));
  search.oninput = tag.oninput = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const tags = [...row.querySelectorAll(".tags li")].map((item) => item.textContent);
      const text = [row.querySelector("a")!.textContent, row.querySelector(".facts")!.textContent, ...tags]
        .join(" ");
      row.hidden = !words.every((word) => text.toLowerCase().includes(word)) ||
        (tag.value !== "" && !tags.includes(tag.value));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    part(root, "matches").textContent = shown === rows.length
      ? ""
      : `${shown || "None"} of ${rows.length} problems match.`;
  };
}
