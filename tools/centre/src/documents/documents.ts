// The page's open documents. There is one for each path, which every tool shares.

import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { hub } from "../link/hub";
import { project } from "../link/project";
import { RpcError } from "../link/rpc";
import { toast } from "../look";
import { check, checkAside } from "./check";
import { Document, type Draft, type Stored, type Surroundings } from "./document";
import { keepDrafts, storedDrafts } from "./drafts";

function isKind(error: unknown, kind: string): boolean {
    return error instanceof RpcError && error.data.kind === kind;
}

// Another tab may open another project, and the user may then decline to reload this page.
let isProjectLeft = false;
hub.on("project.changed", () => (isProjectLeft = true));

function checkProject(): void {
    if (isProjectLeft) {
        throw new Error("another project has been opened. Open this one again, in this tab.");
    }
}

const surroundings: Surroundings = {
    async read(path) {
        checkProject();
        try {
            return await hub.call<Stored>("files.read", { path });
        } catch (error) {
            if (isKind(error, "not_found")) {
                return { text: "", version: null };
            }
            throw error;
        }
    },
    async write(path, text, version) {
        checkProject();
        try {
            const written = hub.call<{ version: string }>("files.write", { path, text, version });
            return (await written).version;
        } catch (error) {
            if (isKind(error, "conflict")) {
                return undefined;
            }
            throw error;
        }
    },
    check: (document, text) => check(document.path, text),
    checkAside: (document, text) => checkAside(document.path, text),
    complain: (message) => toast(message, "error"),
};

const byPath = new Map<string, Document>();
const all = signal<readonly Document[]>([]);

/** Those that a tool is showing now, once for each use. */
export const shownDocuments = signal<readonly Document[]>([]);

export const unsavedDocuments = computed(() => all.value.filter(({ dirty }) => dirty.value));

/** Gives it at once, perhaps still loading. */
export function documentAt(path: string, draft?: Draft): Document {
    let document = byPath.get(path);
    if (!document) {
        document = new Document(path, surroundings, draft);
        byPath.set(path, document);
        all.value = [...byPath.values()];
    }
    return document;
}

export async function openDocument(path: string): Promise<Document> {
    const document = documentAt(path);
    await document.loaded;
    return document;
}

/** Writes a new file. Fails if there is one already. */
export async function createDocument(path: string, text: string): Promise<Document> {
    if ((await surroundings.write(path, text, null)) === undefined) {
        throw new Error(`${path} exists already.`);
    }

    const document = documentAt(path);
    await document.refresh();
    return document;
}

export function useDocument(path: string): Document {
    const document = useMemo(() => documentAt(path), [path]);
    useEffect(() => {
        shownDocuments.value = [...shownDocuments.peek(), document];
        return () => {
            const shown = shownDocuments.peek();
            shownDocuments.value = shown.toSpliced(shown.indexOf(document), 1);
        };
    }, [document]);
    return document;
}

/** Says whether every one was saved. */
export async function saveAll(
    documents: readonly Document[] = unsavedDocuments.peek(),
): Promise<boolean> {
    const results = await Promise.all(documents.map((document) => document.save()));
    return results.every(Boolean);
}

hub.on("files.changed", ({ paths }) => {
    for (const path of paths) {
        void byPath.get(path)?.refresh();
    }
});

// The project is set once: choosing another loads the page again.
project.subscribe((open) => {
    if (open?.root) {
        storedDrafts(open.root).forEach(([path, draft]) => documentAt(path, draft));
        keepDrafts(open.root, unsavedDocuments);
    }
});

addEventListener("beforeunload", (event) => {
    if (unsavedDocuments.peek().length > 0) {
        event.preventDefault();
    }
});
