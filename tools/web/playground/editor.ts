// CodeMirror, with the colours and the findings that the toolkit gives, and a list of those findings.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightActiveLine, keymap } from "@codemirror/view";

import { element } from "../../../src/host/web/page/dom.js";
import type { Mark } from "./toolkit.ts";
import { words } from "./words.ts";

const setColours = StateEffect.define<DecorationSet>();

/** Until new ones come, the colours move with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((it) => it.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private readonly problems = element("ul", {
    class: "problems",
    "aria-label": words.problems,
    "data-none": words.noProblems,
  });
  readonly element: HTMLElement;

  constructor(changed: () => void, run: () => void) {
    const runKey = {
      key: "Mod-Enter",
      run: () => {
        run();
        return true;
      },
    };
    this.view = new EditorView({
      extensions: [
        history(),
        colours,
        lintGutter(),
        highlightActiveLine(),
        keymap.of([runKey, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.lineWrapping,
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ "aria-label": words.listing }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) changed();
        }),
      ],
    });
    this.element = element("div", { class: "editor" }, this.view.dom, this.problems);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(insert: string) {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  focus(): void {
    this.view.focus();
  }

  show(marks: Mark[]): void {
    const { state } = this.view;
    const tokens: Range<Decoration>[] = [];
    const findings: Diagnostic[] = [];
    for (const { kind, row, start, end, message } of marks) {
      const line = state.doc.line(Math.min(row, state.doc.lines));
      const from = Math.min(line.from + start, line.to);
      const to = Math.min(line.from + end, line.to);
      if (kind === "error" || kind === "warning") findings.push({ from, to, severity: kind, message });
      else if (from < to) tokens.push(Decoration.mark({ class: `basic-${kind}` }).range(from, to));
    }
    this.view.dispatch(setDiagnostics(state, findings), { effects: setColours.of(Decoration.set(tokens, true)) });
    this.problems.replaceChildren(...findings.map((it) => this.problem(it)));
  }

  /** A finding is known by BASIC's line number, or in a listing that has none by its row. */
  private problem({ from, to, severity, message }: Diagnostic): HTMLElement {
    const line = this.view.state.doc.lineAt(from);
    const place = /^\s*(\d+)/.exec(line.text)?.[1] ?? `${words.row} ${line.number}`;
    const button = element("button", { type: "button", class: severity }, element("b", {}, place), " ", message);
    button.addEventListener("click", () => {
      const { length } = this.view.state.doc;
      const selection = { anchor: Math.min(from, length), head: Math.min(to, length) };
      this.view.dispatch({ selection, scrollIntoView: true });
      this.focus();
    });
    return element("li", {}, button);
  }
}
