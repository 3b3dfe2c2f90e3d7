// Which file uses which: the answer of `cirrate dependencies`, kept fresh while any tool shows it.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { hub } from "../../link/hub";
import { runJsonJob } from "../../link/jobs";
import { messageOf } from "../../link/rpc";

/** One use, seen from either end. The line and column are in the file that does the using. */
export interface Link {
    path: string;
    by: "path" | "pattern" | "import" | "companion";
    line: number;
    column: number;
}

export interface Missing {
    /** Empty if only the message tells. */
    path: string;
    user: string;
    message: string;
    line: number;
    column: number;
    doubtful: boolean;
}

interface Report {
    files: { path: string; own: boolean; root: boolean; uses: Link[] }[];
    missing: Missing[];
    unused: string[];
    unread: string[];
}

export interface GraphFile {
    path: string;
    own: boolean;
    root: boolean;
    unused: boolean;
    uses: Link[];
    users: Link[];
}

export interface Graph {
    files: ReadonlyMap<string, GraphFile>;
    missing: Missing[];
    unread: string[];
}

export const graph = signal<Graph | undefined>(undefined);
export const graphFailure = signal<string | undefined>(undefined);
export const isChecking = signal(false);

// A checkout or an export changes many files, one after another.
const SETTLING_MS = 250;

let watcherCount = 0;
let isStale = true;
let timer: number | undefined;

function readReport(report: Report): Graph {
    const unused = new Set(report.unused);
    const files = new Map<string, GraphFile>();
    for (const file of report.files) {
        files.set(file.path, { ...file, unused: unused.has(file.path), users: [] });
    }
    for (const file of report.files) {
        for (const use of file.uses) {
            files.get(use.path)?.users.push({ ...use, path: file.path });
        }
    }
    return { files, missing: report.missing, unread: report.unread };
}

async function checkIfStale(): Promise<void> {
    if (isChecking.peek()) {
        return;
    }

    isChecking.value = true;
    while (isStale && watcherCount > 0) {
        isStale = false;
        try {
            graph.value = readReport(await runJsonJob<Report>("dependencies", ["--json"]));
            graphFailure.value = undefined;
        } catch (error) {
            graphFailure.value = messageOf(error);
        }
    }
    isChecking.value = false;
}

export function checkAgain(): void {
    isStale = true;
    void checkIfStale();
}

hub.on("files.changed", () => {
    clearTimeout(timer);
    timer = setTimeout(checkAgain, SETTLING_MS);
});

/** Keeps `graph` up to date until the function that it gives is called. */
export function watchGraph(): () => void {
    watcherCount++;
    void checkIfStale();
    return () => void watcherCount--;
}

export function useGraph(): Graph | undefined {
    useEffect(watchGraph, []);
    return graph.value;
}

/** The file, and all that it leads to. */
export function closureOf({ files }: Graph, path: string): Set<string> {
    const reached = new Set([path]);
    for (const each of reached) {
        files.get(each)?.uses.forEach((use) => reached.add(use.path));
    }
    return reached;
}

/** The shortest way from a root to the file, or nothing if there is none. */
export function chainTo({ files }: Graph, path: string): string[] {
    const next = new Map<string, string | undefined>([[path, undefined]]);
    const roots: string[] = [];
    for (const each of next.keys()) {
        const file = files.get(each);
        if (file?.root) {
            roots.push(each);
        }
        file?.users.forEach((user) => next.has(user.path) || next.set(user.path, each));
    }

    // The game's own reason says more than a test's.
    const chain: string[] = [];
    let step = roots.find((root) => !root.startsWith("tests/")) ?? roots[0];
    for (; step !== undefined; step = next.get(step)) {
        chain.push(step);
    }
    return chain;
}
