// Records a game's scopes for as long as the page asks.

import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { isClosedError, messageOf } from "../../link/rpc";
import { toast } from "../../look";
import { Capture, type Counts, type Frame, type Taken } from "./capture";

const POLL_MS = 250;

export interface Recorded {
    frames: readonly Frame[];
    counts?: Counts;
}

/** Gives a function that stops it. A record that `--trace` or a console began is left running. */
function record(engine: Engine, show: (recorded: Recorded) => void): () => void {
    let capture = new Capture();
    let isOurs = false;
    let isOver = false;

    async function take(): Promise<void> {
        const taken = await engine.call<Taken | null>("profiler.take");
        if (isOver) {
            return;
        }

        if (taken) {
            capture.add(taken);
            show({ frames: capture.frames, counts: capture.counts });
        } else {
            capture = new Capture();
            isOurs = true;
            await engine.call("profiler.start");
        }
        setTimeout(poll, POLL_MS);
    }

    function poll(): void {
        if (!isOver) {
            take().catch(
                (error: unknown) => isClosedError(error) || toast(messageOf(error), "error"),
            );
        }
    }

    function stop(): void {
        isOver = true;
        removeEventListener("pagehide", stop);
        if (isOurs) {
            engine.call("profiler.stop").catch(() => undefined);
        }
    }

    addEventListener("pagehide", stop);
    poll();
    return stop;
}

export function useRecording(engine: Engine, isOn: boolean): Recorded {
    const [recorded, setRecorded] = useState<Recorded>({ frames: [] });
    useEffect(() => (isOn ? record(engine, setRecorded) : undefined), [engine, isOn]);
    return recorded;
}
