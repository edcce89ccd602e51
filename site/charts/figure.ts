import { el } from "../page/dom.ts";
import { loadModule } from "../page/modules.ts";
import type { Site } from "../page/site.ts";
import type { Chart } from "./chart.ts";

let queue: Promise<unknown> = Promise.resolve();

/** A figure that holds its place at once. Each is drawn in a task of its own, so that many cannot freeze the page. */
export function chartFigure(site: Site, chart: Chart, drawn = () => {}): HTMLElement {
  const figure = el("figure", { class: "chart" });
  queue = queue.then(async () => {
    try {
      const draw = await loadModule(site, "charts");
      await new Promise((resolve) => setTimeout(resolve));
      if (figure.isConnected) draw(figure, chart);
    } catch (error) {
      figure.replaceChildren(
        el("p", { class: "fine" }, `This chart could not be drawn. ${(error as Error).message}`),
      );
    }
    drawn();
  });
  return figure;
}
