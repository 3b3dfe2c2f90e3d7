// A document as text, with its problems underlined in place.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { completeAnyWord } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap } from "@codemirror/view";
import { highlightActiveLineGutter, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Document } from "../documents/document";
import { languageOf } from "../documents/languages";
import type { Diagnostic } from "../documents/problems";
import { bindTo, markOf, normalized, offsetIn, showText } from "./binding";
import "./code.css";
import { syntaxOf } from "./syntax";

export interface CodeEditorProps {
    document: Document;
    /** Where to put the cursor, whenever these change. Both count from 1. */
    line?: number | undefined;
    column?: number | undefined;
    /** Shown along with the document's own. Those of other files are passed over. */
    problems?: readonly Diagnostic[] | undefined;
}

function extensionsFor(document: Document, canEdit: boolean): Extension {
    return [
        bindTo(document),
        syntaxOf(languageOf(document.path)),
        EditorState.readOnly.of(!canEdit),
        EditorState.allowMultipleSelections.of(true),
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ "aria-label": `Text of ${document.path}` }),
        indentUnit.of(/^\t/m.test(document.text.peek()) ? "\t" : "    "),
        lintGutter(),
        lineNumbers(),
        drawSelection(),
        highlightSpecialChars(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSelectionMatches(),
        bracketMatching(),
        closeBrackets(),
        indentOnInput(),
        autocompletion({ override: [completeAnyWord], activateOnTyping: false }),
        search({ top: true }),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...lintKeymap]),
        keymap.of([indentWithTab]),
    ];
}

export function CodeEditor({ document, line, column, problems }: CodeEditorProps) {
    const host = useRef<HTMLDivElement>(null);
    const view = useRef<EditorView | undefined>(undefined);
    const isLoaded = ["ready", "missing"].includes(document.state.value);
    const ownProblems = document.problems.value;

    useLayoutEffect(() => {
        const created = new EditorView({
            parent: host.current ?? undefined,
            doc: normalized(document.text.peek()),
            extensions: extensionsFor(document, isLoaded && !document.readOnly),
        });
        view.current = created;

        const stop = document.text.subscribe((text) => {
            showText(created, text);
        });
        return () => {
            stop();
            created.destroy();
        };
    }, [document, isLoaded]);

    useLayoutEffect(() => {
        const state = view.current?.state;
        if (state) {
            const all = [...ownProblems, ...(problems ?? [])];
            const here = all.filter((problem) => problem.path === document.path);
            const distinct = new Map(
                here.map((one) => [`${String(one.line)} ${one.message}`, one]),
            );
            const marks = [...distinct.values()].map((problem) => markOf(state.doc, problem));
            view.current?.dispatch(setDiagnostics(state, marks));
        }
    }, [document, isLoaded, ownProblems, problems]);

    useLayoutEffect(() => {
        if (view.current && isLoaded && line) {
            const anchor = offsetIn(view.current.state.doc, { line, column: column ?? 1 });
            const effects = EditorView.scrollIntoView(anchor, { y: "center" });
            view.current.dispatch({ selection: { anchor }, effects });
            view.current.focus();
        }
    }, [document, isLoaded, line, column]);

    return <div ref={host} class="code-editor" />;
}
