// The open project and its files, kept up to date for every tool.

import { signal } from "@preact/signals";
import { hub } from "./hub";
import { hubUrl } from "./rpc";

export interface Project {
    /** Null until one is chosen. */
    root: string | null;
    name: string | null;
    recent: string[];
}

export interface ProjectFile {
    path: string;
    size: number;
    modified: number;
}

/** Known before any tool is shown. Choosing another project loads the page again. */
export const project = signal<Project | undefined>(undefined);

/** In order of path, with those of core/. Undefined until the hub has answered. */
export const files = signal<ProjectFile[] | undefined>(undefined);

export function fileUrl(path: string): string {
    return hubUrl(`/file/${path}`);
}

/** Replaces any file that is there. A text goes by `files.write`, which looks for a conflict. */
export async function putFile(path: string, body: Blob): Promise<void> {
    const response = await fetch(fileUrl(path), { method: "PUT", body });
    if (!response.ok) {
        throw new Error(`${path} was not written: ${await response.text()}`);
    }
}

export function isBuiltIn(path: string): boolean {
    return path.startsWith("core/");
}

export function endsWithAny(path: string, endings: readonly string[]): boolean {
    const lower = path.toLowerCase();
    return endings.some((ending) => lower.endsWith(ending));
}

let listing = false;
let changedSince = false;

/** However many changes come while one list is on its way, they cost one more list. */
async function listFiles(): Promise<void> {
    changedSince = true;
    if (listing) {
        return;
    }

    listing = true;
    try {
        while (changedSince) {
            changedSince = false;
            const list = await hub.call<ProjectFile[]>("files.list");
            files.value = list.sort((a, b) => (a.path < b.path ? -1 : 1));
        }
    } finally {
        listing = false;
    }
}

export async function followProject(): Promise<void> {
    project.value = await hub.call<Project>("project.get");
    hub.on("project.changed", () => location.reload());
    if (project.value.root) {
        hub.on("files.changed", () => void listFiles());
        await listFiles();
    }
}
