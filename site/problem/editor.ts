import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeFromList,
  ifNotIn,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import type { ErrorView } from "./report.ts";

export const MAX_CODE_CHARACTERS = 500_000;

const ESCAPE_MS = 10_000;
const INDENT = "    ";
const fromElsewhere = Annotation.define<boolean>();
const setMark = StateEffect.define<DecorationSet>();

const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (mark, change) =>
    change.effects.find((effect) => effect.is(setMark))?.value ??
      (change.docChanged ? Decoration.none : mark),
  provide: (field) => EditorView.decorations.from(field),
});

// Pygments' class names, so that one style sheet colours the editor and the statement.
const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: [tags.function(tags.variableName), tags.definition(tags.className)], class: "nf" },
]);

interface EditorOptions {
  code: string;
  /** Names that the course provides, to complete. */
  helpers: string[];
  edited(code: string): void;
  tooLong(): void;
}

export class Editor {
  #view: EditorView;

  constructor(parent: HTMLElement, options: EditorOptions) {
    const helpers = completeFromList(options.helpers.map((label) => ({ label, type: "function" })));
    const extensions = [
      [lineNumbers(), highlightActiveLineGutter(), drawSelection(), history(), markedLine],
      [highlightSpecialChars(), syntaxHighlighting(highlighter)],
      [
        python(),
        indentUnit.of(INDENT),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        autocompletion(),
      ],
      pythonLanguage.data.of({ autocomplete: ifNotIn(["Comment", "String", "PropertyName"], helpers) }),
      // CodeMirror would need a second Escape if the first closed a completion.
      Prec.highest(
        EditorView.domEventHandlers({
          keydown: ({ key }, view) => void (key === "Escape" && view.setTabFocusMode(ESCAPE_MS)),
        }),
      ),
      keymap.of([
        // Claimed so that no line is added. The page acts on these keys wherever the focus is.
        { key: "Mod-Enter", run: () => true, shift: () => true },
        { key: "Tab", run: indent, shift: indentLess },
        ...[closeBracketsKeymap, defaultKeymap, searchKeymap, historyKeymap].flat(),
      ]),
      EditorView.contentAttributes.of({
        "aria-label": "Code editor",
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorState.changeFilter.of((change) => {
        const { length } = change.newDoc;
        const allowed = length <= Math.max(MAX_CODE_CHARACTERS, change.startState.doc.length);
        if (!allowed) options.tooLong();
        return allowed;
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromElsewhere))) {
          options.edited(this.code);
        }
      }),
    ];
    parent.replaceChildren();
    this.#view = new EditorView({ parent, doc: options.code, extensions });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** One step of the undo history, saved like any other edit. */
  replace(code: string): void {
    this.#setText(code, [isolateHistory.of("full")]);
  }

  /** Shows what another tab, or an import, has already saved. */
  adopt(code: string): void {
    this.#setText(code, [fromElsewhere.of(true), Transaction.addToHistory.of(false)]);
  }

  markLine(line: number | null | undefined, kind = "error"): void {
    const found = this.#line(line);
    if (!found && !this.#view.state.field(markedLine).size) return;
    const mark = found && Decoration.line({ class: `cm-${kind}-line` }).range(found.from);
    const scroll = found ? [EditorView.scrollIntoView(found.from, { y: "nearest", yMargin: 40 })] : [];
    this.#view.dispatch({ effects: [setMark.of(Decoration.set(mark ?? [])), ...scroll] });
  }

  underline(error: ErrorView | null | undefined): void {
    const line = this.#line(error?.line);
    const [start, end] = (error?.columns ?? [0, Infinity]).map((column) =>
      // Python counts characters, and JavaScript UTF-16 units.
      (line?.from ?? 0) + [...line?.text ?? ""].slice(0, column).join("").length
    );
    const from = Math.max(line?.from ?? 0, Math.min(start, end - 1));
    const diagnostics = line
      ? [{ from, to: end, severity: "error" as const, message: String(error!.explanation) }]
      : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goTo(line: number): void {
    const found = this.#line(line);
    if (found) this.#view.dispatch({ selection: { anchor: found.to }, scrollIntoView: true });
    this.focus();
  }

  /** A key of the phone's key row: a command's name, or a character. */
  press(key: string): void {
    const view = this.#view;
    const command = { indent: indentMore, outdent: indentLess, undo }[key];
    // Each key is its own step, or one Undo would take back a whole row of quick taps.
    view.dispatch({ annotations: isolateHistory.of("full") });
    if (command) command(view);
    else view.dispatch(view.state.replaceSelection(key), { userEvent: "input.type", scrollIntoView: true });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #line(number: number | null | undefined) {
    const { doc } = this.#view.state;
    return Number.isInteger(number) && number! >= 1 ? doc.line(Math.min(number!, doc.lines)) : undefined;
  }

  #setText(insert: string, annotations: Annotation<unknown>[]) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      annotations,
      filter: false,
    });
  }
}

/** Tab indents the line, except after code, where it is spacing. */
function indent(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  if (!empty || !line.text.slice(0, head - line.from).trim()) return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { userEvent: "input" });
  return true;
}
