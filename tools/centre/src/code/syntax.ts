// Highlighting for each language that a project holds.

import { HighlightStyle, StreamLanguage, type StreamParser } from "@codemirror/language";
import { type StringStream, syntaxHighlighting } from "@codemirror/language";
import { c, clike } from "@codemirror/legacy-modes/mode/clike";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Language } from "../documents/languages";

interface SjsonState {
    /** What ends the comment or the raw text that is open. */
    closer: string;
    depth: number;
}

function continueBlock(stream: StringStream, state: SjsonState): string {
    const style = state.closer === "*/" ? "comment" : "string";
    if (stream.skipTo(state.closer)) {
        stream.match(state.closer);
        state.closer = "";
    } else {
        stream.skipToEnd();
    }
    return style;
}

const SJSON_TOKENS: readonly [RegExp, string][] = [
    [/^\/\/.*/, "comment"],
    [/^(?:"(?:[^"\\]|\\.)*"|[^\s=:,"[\]{}]+)(?=\s*[=:])/, "propertyName"],
    [/^"(?:[^"\\]|\\.)*"?/, "string"],
    [/^[+-]?[\d.][\d.eE+-]*/, "number"],
    [/^(?:true|false|null)\b/, "atom"],
    [/^\w+/, "invalid"],
];

const sjson: StreamParser<SjsonState> = {
    startState: () => ({ closer: "", depth: 0 }),
    token(stream, state) {
        if (state.closer === "") {
            state.closer = stream.match("/*") ? "*/" : stream.match('"""') ? '"""' : "";
        }
        if (state.closer !== "") {
            return continueBlock(stream, state);
        }

        const token = SJSON_TOKENS.find(([pattern]) => stream.match(pattern));
        if (token) {
            return token[1];
        }
        const character = stream.next() ?? " ";
        state.depth += Number("[{".includes(character)) - Number("]}".includes(character));
        return null;
    },
    indent: (state, after, context) =>
        Math.max(state.depth - Number(/^[\]}]/.test(after)), 0) * context.unit,
    languageData: {
        commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
        indentOnInput: /^\s*[\]}]$/,
    },
};

function words(text: string): Record<string, boolean> {
    return Object.fromEntries(text.split(" ").map((word) => [word, true]));
}

const FLOW = "if else for while do switch case default break continue return struct const";
const VECTORS = ["vec", "ivec", "uvec", "bvec", "mat"].flatMap((stem) =>
    [2, 3, 4].map((size) => stem + String(size)),
);

function directive(stream: StringStream): string {
    stream.eatWhile(/\w/);
    return "meta";
}

const glsl = clike({
    name: "glsl",
    keywords: words(
        `${FLOW} discard uniform buffer shared in out inout flat layout readonly writeonly`,
    ),
    types: words(
        `void bool int uint float ${VECTORS.join(" ")} sampler2D sampler2DArray samplerCube ` +
            "sampler2DShadow sampler3D image2D",
    ),
    blockKeywords: words("if else for while do switch struct"),
    atoms: words("true false"),
    hooks: { "#": directive },
});

const PARSERS: Record<Language, StreamParser<unknown> | undefined> = {
    sjson: sjson as StreamParser<unknown>,
    lua,
    glsl,
    cplus: c,
    c,
    markup: xml,
    plain: undefined,
};

const highlighting = HighlightStyle.define([
    { tag: tags.comment, class: "code-comment" },
    { tag: [tags.keyword, tags.meta, tags.tagName], class: "code-keyword" },
    { tag: tags.string, class: "code-string" },
    { tag: [tags.number, tags.atom], class: "code-constant" },
    { tag: tags.propertyName, class: "code-key" },
    { tag: [tags.typeName, tags.standard(tags.variableName)], class: "code-type" },
]);

export function syntaxOf(language: Language): Extension {
    const parser = PARSERS[language];
    return parser ? [StreamLanguage.define(parser), syntaxHighlighting(highlighting)] : [];
}
