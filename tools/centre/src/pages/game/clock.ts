// Where a game stands in time, and the ways to move it.

import { useRef, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { messageOf } from "../../link/rpc";
import { toast } from "../../look";
import { usePoll } from "./poll";

/** As `timeline.status` gives it. */
export interface Status {
    tick: number;
    first: number;
    last: number;
    tick_seconds: number;
    bytes: number;
    paused: boolean;
    in_match: boolean;
    draws: boolean;
    snapshots: { tick: number; written: boolean }[];
}

export interface Clock {
    status: Status | undefined;
    /** The tick that is being sought, or else the game's. */
    tick: number;
    pause: () => Promise<void>;
    resume: () => Promise<void>;
    /** Goes through the ticks that history holds, and runs a new one at its end. */
    step: () => Promise<void>;
    /** Of the seeks that are asked for while one runs, only the last is made. */
    seek: (tick: number) => Promise<void>;
}

const POLL_MS = 150;

function report(error: unknown): void {
    toast(messageOf(error), "error");
}

export function useClock(engine: Engine): Clock {
    const { value: status, change } = usePoll(
        () => engine.call<Status>("timeline.status"),
        POLL_MS,
    );
    const [sought, setSought] = useState<number>();
    const wanted = useRef<number>();
    const tick = sought ?? status?.tick ?? 0;

    function run(method: string, parameters: number[], paused: boolean): Promise<void> {
        return change(engine.call(method, parameters), (old) => ({ ...old, paused })).catch(report);
    }

    /** The history of a running game moves on, so its ends are asked for once it stands still. */
    async function seekOnce(to: number): Promise<void> {
        const [, { first, last }] = await Promise.all([
            engine.call("engine.pause"),
            engine.call<Status>("timeline.status"),
        ]);
        const within = Math.min(Math.max(to, first), last);
        const arrived = await engine.call<Status>("timeline.seek", [within]);
        await change(Promise.resolve(), () => arrived);
    }

    async function seek(to: number): Promise<void> {
        const isSeeking = wanted.current !== undefined;
        wanted.current = to;
        setSought(to);
        if (isSeeking) {
            return;
        }

        let done: number;
        do {
            done = wanted.current;
            await seekOnce(done).catch(report);
        } while (done !== wanted.current);
        wanted.current = undefined;
        setSought(undefined);
    }

    async function step(): Promise<void> {
        if (status && tick < status.last) {
            await seek(tick + 1);
        } else {
            await Promise.all([run("engine.pause", [], true), run("engine.step", [1], true)]);
        }
    }

    return {
        status,
        tick,
        pause: () => run("engine.pause", [], true),
        resume: () => run("engine.resume", [], false),
        step,
        seek,
    };
}
