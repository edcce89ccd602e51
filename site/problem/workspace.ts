import { part } from "../page/dom.ts";
import type { Site } from "../page/site.ts";
import { Draft } from "../work/draft.ts";
import { keepVersion } from "../work/history.ts";
import { Editor, MAX_CODE_CHARACTERS } from "./editor.ts";
import { mountHistoryDialog } from "./history_dialog.ts";
import type { ProblemData } from "./problem.ts";

/** The editor, with everything that saves, resets and restores its code. */
export function mountWorkspace(
  root: HTMLElement,
  { store, notices }: Site,
  { slug, starter, helpers }: ProblemData,
  changed: () => void,
  signal: AbortSignal,
): Editor {
  const draft = new Draft(store, slug, starter);
  const editor = new Editor(part(root, "editor"), {
    code: draft.code,
    helpers,
    edited(code) {
      if (!draft.save(code)) {
        // CodeMirror allows no change from inside a change.
        queueMicrotask(() => editor.adopt(draft.code));
        notices.show(
          "draft",
          "Another tab had newer work, which is shown now. What you typed is under History.",
        );
      }
      changed();
    },
    tooLong() {
      notices.show(
        "draft",
        `That was not added: code can be up to ${MAX_CODE_CHARACTERS.toLocaleString("en")} characters.`,
      );
    },
  });
  store.watch(() => {
    if (!draft.catchUp()) return;
    editor.adopt(draft.code);
    changed();
  }, signal);

  const replace = (code: string, label: string, message: string) => {
    const before = editor.code;
    if (before === code) return;
    if (before !== starter) keepVersion(store, slug, before, label);
    editor.replace(code);
    notices.show("draft", message, { Undo: () => replace(before, "Before an Undo", "Your code is back.") });
  };
  part(root, "reset").onclick = () => replace(starter, "Before a reset", "The starter code is back.");
  mountHistoryDialog(
    root,
    store,
    slug,
    (code) => replace(code, "Before a restore", "That version is in the editor."),
  );

  const keys = part(root, "keys");
  // Taking the focus would close a phone's keyboard.
  keys.onmousedown = (event) => event.preventDefault();
  for (const key of keys.querySelectorAll("button")) key.onclick = () => editor.press(key.value);

  signal.addEventListener("abort", () => {
    notices.hide("draft");
    editor.destroy();
  });
  return editor;
}
