// CodeMirror is the largest part of the page, so a tool that seldom shows text loads it only then.

import { useLoaded } from "../look";
import type { CodeEditorProps } from "./CodeEditor";

export function LazyCodeEditor(props: CodeEditorProps) {
    const CodeEditor = useLoaded(() => import("./CodeEditor"), []).value?.CodeEditor;
    return CodeEditor ? <CodeEditor {...props} /> : null;
}
