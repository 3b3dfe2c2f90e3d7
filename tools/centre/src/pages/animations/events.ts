// A clip's events, as its .animation file has them.

import type { Document } from "../../documents/document";
import { childOf, isList, isObject, type KeyPath } from "../../sjson/value";
import type { Clip } from "./clips";

export interface ClipEvent {
    name: string;
    /** Seconds from the clip's start, even if a phase is typed. */
    time: number;
}

function listPath(clip: Clip): KeyPath {
    return ["clips", clip.name, "events"];
}

function rounded(value: number): number {
    return Math.round(value * 1000) / 1000;
}

/** Rounding may not take it past the end, which is an error. */
function timeWithin(clip: Clip, time: number): number {
    return Math.min(rounded(time), Math.floor(clip.duration * 1000 + 1e-3) / 1000);
}

export function eventsOf(document: Document | undefined, clip: Clip): ClipEvent[] {
    const list = document?.get(listPath(clip));
    return (isList(list) ? list : []).map((event) => {
        const [name, time, phase] = ["name", "time", "phase"].map((key) => childOf(event, key));
        const share = typeof phase === "number" ? phase : 0;
        return {
            name: typeof name === "string" ? name : "",
            time: typeof time === "number" ? time : share * clip.duration,
        };
    });
}

/** Gives the new event's index. */
export function addEvent(document: Document, clip: Clip, name: string, time: number): number {
    const entry = document.get(["clips", clip.name]);
    const count = eventsOf(document, clip).length;
    const event = { name, time: timeWithin(clip, time) };

    if (entry !== undefined && !isObject(entry)) {
        document.set(["clips", clip.name], { file: entry, events: [event] });
    } else if (count === 0) {
        document.set(listPath(clip), [event]);
    } else {
        document.insert(listPath(clip), count, event);
    }
    return count;
}

/** An event that was given a phase keeps to one. */
export function moveEvent(
    document: Document,
    clip: Clip,
    index: number,
    time: number,
    gesture: object,
): void {
    const path = [...listPath(clip), index];
    if (document.get([...path, "phase"]) === undefined) {
        document.set([...path, "time"], timeWithin(clip, time), { gesture });
    } else {
        document.set([...path, "phase"], rounded(time / clip.duration || 0), { gesture });
    }
}

export function renameEvent(document: Document, clip: Clip, index: number, name: string): void {
    document.set([...listPath(clip), index, "name"], name);
}

export function removeEvent(document: Document, clip: Clip, index: number): void {
    const isLast = eventsOf(document, clip).length === 1;
    document.remove(isLast ? listPath(clip) : [...listPath(clip), index]);
}
