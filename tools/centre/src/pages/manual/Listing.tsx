// A block of code, in the text editor's colours.

import { highlightingFor, language } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { highlightCode } from "@lezer/highlight";
import type { ComponentChild } from "preact";
import { syntaxOf } from "../../code/syntax";
import { languageOf } from "../../documents/languages";

/** `label` is what follows the fence. The manual gives SJSON none. */
export function Listing({ text, label }: { text: string; label: string | undefined }) {
    const ending = label || (/^[\w{ ]+ = /m.test(text) ? "sjson" : "text");
    const state = EditorState.create({ extensions: syntaxOf(languageOf(`.${ending}`)) });
    const tree = state.facet(language)?.parser.parse(text);
    if (!tree) {
        return <pre>{text}</pre>;
    }

    const parts: ComponentChild[] = [];
    highlightCode(
        text,
        tree,
        { style: (tags) => highlightingFor(state, tags) },
        (part, classes) => parts.push(classes ? <span class={classes}>{part}</span> : part),
        () => parts.push("\n"),
    );
    return <pre>{parts}</pre>;
}
