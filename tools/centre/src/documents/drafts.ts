// Unsaved text outlives a reload of the page. Each tab has its own, so two never overwrite another's.

import { project } from "../link/project";
import type { Document, Draft } from "./document";

function storageKey(): string {
    return `drafts:${project.peek()?.root ?? ""}`;
}

/** Gives the drafts that the page had when it was last left, by path. */
export function takeDrafts(): [string, Draft][] {
    const stored = sessionStorage.getItem(storageKey());
    sessionStorage.removeItem(storageKey());
    return stored === null ? [] : (JSON.parse(stored) as [string, Draft][]);
}

export function keepDrafts(unsaved: readonly Document[]): void {
    const drafts = unsaved.map((document) => [document.path, document.draft.peek()]);
    try {
        sessionStorage.setItem(storageKey(), JSON.stringify(drafts));
    } catch {
        // They do not fit, and the browser has already asked whether to leave unsaved work.
    }
}
