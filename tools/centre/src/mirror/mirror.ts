// Has running games show what the tools do: each unsaved edit, and the level editor's camera.
// A game undoes both by itself when the page's connection closes.

import { effect, signal, untracked } from "@preact/signals";
import { followDocuments } from "../documents/follow";
import type { Engine } from "../link/engine";
import { type Target, targets } from "../link/targets";
import { levelCamera } from "../pages/level/camera";
import { latestOnly } from "../viewport/latest";
import type { CameraPose } from "../viewport/projection";

export interface Mirroring {
    edits: boolean;
    camera: boolean;
}

const USUAL: Mirroring = { edits: true, camera: false };

const chosen = signal<ReadonlyMap<number, Mirroring>>(new Map());

export function mirroringOf({ id }: Target): Mirroring {
    return chosen.value.get(id) ?? USUAL;
}

export function setMirroring(target: Target, change: Partial<Mirroring>): void {
    chosen.value = new Map(chosen.peek()).set(target.id, { ...mirroringOf(target), ...change });
}

/** Gives the function that hands the view back to the game. */
function followCamera(engine: Engine): () => void {
    const send = latestOnly((pose: CameraPose | null) => engine.call("editor.camera", [pose]));
    const stop = effect(() => send(levelCamera.pose.value));
    return () => {
        stop();
        send(null);
    };
}

const FOLLOWERS = { edits: followDocuments, camera: followCamera };

/** The function that ends each, by a name such as "camera 3". */
const running = new Map<string, () => void>();

function reconcile(wanted: Map<string, () => () => void>): void {
    for (const [name, stop] of running) {
        if (!wanted.has(name)) {
            running.delete(name);
            stop();
        }
    }
    for (const [name, start] of wanted) {
        if (!running.has(name)) {
            running.set(name, start());
        }
    }
}

export function mirrorToTargets(): void {
    effect(() => {
        const wanted = new Map<string, () => () => void>();
        for (const target of targets.value) {
            for (const part of ["edits", "camera"] as const) {
                if (mirroringOf(target)[part]) {
                    wanted.set(`${part} ${target.id}`, () => FOLLOWERS[part](target.engine));
                }
            }
        }
        untracked(() => reconcile(wanted));
    });
}
