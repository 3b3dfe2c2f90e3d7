// What each image compiles to, as `cirrate inspect` says. An image is looked at only when asked for.

import { type Signal, signal } from "@preact/signals";
import { hub } from "../../link/hub";
import { runJsonJob } from "../../link/jobs";
import { messageOf } from "../../link/rpc";

export interface Facts {
    readonly width: number;
    readonly height: number;
    readonly format: string;
    readonly mips: number;
    readonly shape: string;
    readonly layers: number;
    readonly bytes: number;
}

export interface Finding {
    readonly facts?: Facts;
    readonly failure?: string;
}

const AT_ONCE = 2;

const findings = new Map<string, Signal<Finding | undefined>>();
const fresh = new Set<string>();
const waiting: string[] = [];
let running = 0;

function findingAt(path: string): Signal<Finding | undefined> {
    const finding = findings.get(path) ?? signal(undefined);
    findings.set(path, finding);
    return finding;
}

/** The latest to be asked for goes first, since that is the one on the screen. */
async function work(): Promise<void> {
    running++;
    for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
        findingAt(path).value = await runJsonJob<Facts>("inspect", [`./${path}`, "--json"]).then(
            (facts) => ({ facts }),
            (error) => ({ failure: messageOf(error) }),
        );
    }
    running--;
}

/** Gives the function that withdraws the request, unless its turn has come. */
export function requestFacts(path: string): () => void {
    if (fresh.has(path)) {
        return () => undefined;
    }

    fresh.add(path);
    waiting.push(path);
    if (running < AT_ONCE) {
        void work();
    }
    return () => {
        if (waiting.includes(path)) {
            waiting.splice(waiting.indexOf(path), 1);
            fresh.delete(path);
        }
    };
}

export function findingOf(path: string): Finding | undefined {
    return findingAt(path).value;
}

hub.on("files.changed", ({ paths }) => {
    for (const path of paths.map((changed) => changed.replace(/\.import$/, ""))) {
        if (fresh.delete(path)) {
            requestFacts(path);
        }
    }
});
