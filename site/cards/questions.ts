import { part } from "../page/dom.ts";
import type { Store } from "../work/store.ts";

/** A decimal as people type it, or a fraction. */
function readNumber(text: string): number {
  const [top, bottom = "1", ...rest] = text.replace(/[−–]/g, "-").replace(/,/g, ".").replace(/\s/g, "").split(
    "/",
  );
  return top && bottom && !rest.length ? Number(top) / Number(bottom) : NaN;
}

function judge(field: HTMLInputElement): string {
  const { answer, margin } = field.dataset;
  if (field.type !== "text") {
    const wanted = answer === "yes";
    return field.checked === wanted
      ? (wanted || field.type === "checkbox" ? "Right" : "")
      : wanted
      ? "Missed"
      : "Wrong";
  }
  const typed = readNumber(field.value);
  if (Number.isNaN(typed)) return "Not a number";
  return Math.abs(typed - Number(answer)) <= Number(margin) ? "Right" : "Wrong";
}

/** The checked questions. */
export function mountQuestions(root: HTMLElement, store: Store, deck: string, signal: AbortSignal): void {
  for (const question of root.querySelectorAll<HTMLElement>("[data-part=question]")) {
    const fields = [...question.querySelectorAll("input")];
    const check = () => {
      const marks = fields.map(judge);
      fields.forEach((field, index) => {
        const mark = part(field.closest("li")!, "mark");
        mark.textContent = mark.dataset.mark = marks[index];
      });
      const right = marks.every((mark) => mark === "Right" || !mark);
      part(question, "outcome").textContent = right
        ? "That is right."
        : "Not quite. The explanation is below.";
      part(question, "answer").hidden = false;
      if (!right) return;
      store.update(
        "deck",
        deck,
        (old) => ({ cards: old?.cards ?? {}, right: [...new Set([...old?.right ?? [], question.id])] }),
      );
    };
    part(question, "check").onclick = check;
    for (const field of fields) field.onkeydown = ({ key }) => void (key === "Enter" && check());

    const showSolved = () =>
      part(question, "solved").hidden = !store.read("deck", deck)?.right.includes(question.id);
    showSolved();
    store.watch(showSolved, signal);
  }
}
