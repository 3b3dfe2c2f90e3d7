// Unsaved text outlives a reload of the page, and a crash of it. Each tab has its own, so two never
// overwrite another's.

import { type ReadonlySignal, effect } from "@preact/signals";
import type { Document, Draft } from "./document";

// Storing a large level takes long enough to be felt in a drag.
const QUIET_MS = 500;

function storageKey(root: string): string {
    return `drafts:${root}`;
}

/** Gives the drafts that the page last had for a project, by path. */
export function storedDrafts(root: string): [string, Draft][] {
    const stored = sessionStorage.getItem(storageKey(root));
    return stored === null ? [] : (JSON.parse(stored) as [string, Draft][]);
}

function store(root: string, unsaved: readonly Document[]): void {
    const drafts = unsaved.map((document) => [document.path, document.draft.peek()]);
    try {
        sessionStorage.setItem(storageKey(root), JSON.stringify(drafts));
    } catch {
        // They do not fit, and older ones must not come back in their place.
        sessionStorage.removeItem(storageKey(root));
    }
}

/** A page that crashes gets no last word, so they are also stored whenever the edits pause. */
export function keepDrafts(root: string, unsaved: ReadonlySignal<readonly Document[]>): void {
    addEventListener("pagehide", () => store(root, unsaved.peek()));
    effect(() => {
        const documents = unsaved.value.filter(({ draft }) => draft.value);
        const timer = setTimeout(() => store(root, documents), QUIET_MS);
        return () => clearTimeout(timer);
    });
}
