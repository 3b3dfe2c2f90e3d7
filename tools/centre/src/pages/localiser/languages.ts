// The project's languages, its phrases, and how far each of the one has got with the other.

import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { documentAt } from "../../documents/documents";
import type { Problem } from "../../documents/problems";
import { hub } from "../../link/hub";
import { runJob } from "../../link/jobs";
import { endsWithAny, files } from "../../link/project";
import { messageOf } from "../../link/rpc";
import { isList, isObject } from "../../sjson/value";
import { latestOnly } from "../../viewport/latest";
import { type Entry, headerOf, keyOf, type Phrase, readCatalogue } from "./catalogue";
import { examplesOf } from "./plurals";

export type Progress = "done" | "missing" | "fuzzy" | "wrong";

/** What each language calls itself, by code. */
export const languageNames = computed(() => {
    const names = new Map<string, string>();
    for (const path of ["core/locale/languages.sjson", "locale/languages.sjson"]) {
        const listed = documentAt(path).data.value.languages;
        for (const language of isList(listed) ? listed.filter(isObject) : []) {
            if (typeof language.code === "string" && typeof language.name === "string") {
                names.set(language.code, language.name);
            }
        }
    }
    return names;
});

export class Language {
    readonly document: Document;
    readonly catalogue = computed(() => readCatalogue(this.document.text.value));

    private readonly pluralForms = computed(() => headerOf(this.catalogue.value, "Plural-Forms"));
    /** For each plural form, some numbers that take it. */
    readonly examples = computed(() => examplesOf(this.pluralForms.value));

    constructor(readonly code: string) {
        this.document = documentAt(`locale/${code}.po`);
    }

    get title(): string {
        const name = languageNames.value.get(this.code);
        return name === undefined ? this.code : `${name} (${this.code})`;
    }

    entryOf(phrase: Phrase): Entry | undefined {
        return this.catalogue.value.get(keyOf(phrase));
    }

    /** As many as it should have, with "" for each that it lacks. */
    formsOf(phrase: Phrase): string[] {
        const length = phrase.plural === undefined ? 1 : this.examples.value.length;
        const forms = this.entryOf(phrase)?.forms;
        return Array.from({ length }, (_, index) => forms?.[index]?.value ?? "");
    }

    problemsOf(phrase: Phrase): Problem[] {
        const { start = 0, end = 0 } = this.entryOf(phrase) ?? {};
        return this.document.problems.value.filter(
            ({ path, line }) => path === this.document.path && line > start && line <= end,
        );
    }

    progressOf(phrase: Phrase): Progress {
        const entry = this.entryOf(phrase);
        if (this.problemsOf(phrase).some(({ severity }) => severity === "error")) {
            return "wrong";
        }
        if (this.formsOf(phrase).includes("")) {
            return "missing";
        }
        return entry?.flags.includes("fuzzy") || entry?.plural !== phrase.plural ? "fuzzy" : "done";
    }
}

const byCode = new Map<string, Language>();

export const languages = computed(() =>
    (files.value ?? []).flatMap(({ path }) => {
        const code = /^locale\/([^/]+)\.po$/.exec(path)?.[1];
        if (code === undefined) {
            return [];
        }

        const language = byCode.get(code) ?? new Language(code);
        byCode.set(code, language);
        return [language];
    }),
);

// In the cache, so that merely looking changes no file of the project.
const TEMPLATE = ".cirrate/phrases.pot";
const SOURCES = [".menu", ".lua", ".cplus", ".level", ".unit"];

export interface Extraction {
    phrases: Phrase[];
    /** What `cirrate extract` warned of, or failed at. */
    complaints: string[];
}

async function extract(readyMenus: boolean): Promise<Extraction> {
    const words = ["--to", TEMPLATE, ...(readyMenus ? ["--ready-menus"] : [])];
    const { stderr } = await runJob("extract", words);
    const complaints = stderr.split("\n").filter((line) => /(error|warning): /.test(line));

    try {
        const { text } = await hub.call<{ text: string }>("files.read", [TEMPLATE]);
        const phrases = [...readCatalogue(text).values()].filter((phrase) => keyOf(phrase) !== "");
        return { phrases, complaints };
    } catch (error) {
        return { phrases: [], complaints: complaints.length > 0 ? complaints : [messageOf(error)] };
    }
}

/** The phrases of the project's sources, which are found again whenever one of those is saved. */
export function useExtraction(readyMenus: boolean): Extraction | undefined {
    const [extraction, setExtraction] = useState<Extraction>();

    useEffect(() => {
        const find = latestOnly(async (ready: boolean) => setExtraction(await extract(ready)));
        find(readyMenus);
        return hub.on("files.changed", ({ paths }) => {
            if (paths.some((path) => endsWithAny(path, SOURCES))) {
                find(readyMenus);
            }
        });
    }, [readyMenus]);
    return extraction;
}
