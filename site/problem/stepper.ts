import { button, el } from "../page/dom.ts";
import type { Recording } from "./report.ts";

interface StepActions {
  markLine(line: number): void;
  showPrinted(text: string): void;
}

/** Moves back and forth through a recording of `code`. */
export function stepper(
  { steps, texts, printed, note }: Recording,
  code: string,
  actions: StepActions,
): HTMLElement {
  if (!steps.length) return el("p", {}, "No line of your code ran.");
  const lines = code.split("\n");
  const slider = el("input", {
    type: "range",
    min: "1",
    max: String(steps.length),
    value: "1",
    "aria-label": "Step",
  });
  const count = el("span", { class: "fine" });
  const view = el("div", { "aria-live": "polite" });
  const variables = el("dl", { class: "values variables" });

  const show = () => {
    const index = slider.valueAsNumber - 1;
    const step = steps[index];
    const earlier = steps.slice(0, index).findLast(({ depth }) => depth <= step.depth);
    const before = new Map(earlier?.depth === step.depth ? earlier.variables : step.variables);
    const place = step.function === "<module>" ? "" : ` in ${step.function}`;
    count.textContent = `${index + 1} of ${steps.length}`;
    view.replaceChildren(
      el("p", {}, el("strong", {}, `Line ${step.line}${place}`), ` ${step.event || "runs next"}`),
      el("pre", {}, (lines[step.line - 1] ?? "").trim()),
    );
    variables.replaceChildren(...step.variables.flatMap(([name, text]) => {
      const value = String(texts[text]);
      return [
        el("dt", {}, String(name)),
        el("dd", {}, before.get(name) === text ? value : el("mark", {}, value)),
      ];
    }));
    actions.markLine(step.line);
    actions.showPrinted(printed.slice(0, step.printed).join(""));
  };
  const move = (by: number) => () => {
    slider.valueAsNumber += by;
    show();
  };
  slider.oninput = show;
  show();
  const controls = el(
    "div",
    { class: "controls" },
    button("Back", move(-1)),
    button("Forward", move(1)),
    slider,
    count,
  );
  return el(
    "div",
    { class: "stepper" },
    controls,
    note && el("p", { class: "fine" }, String(note)),
    view,
    variables,
  );
}
