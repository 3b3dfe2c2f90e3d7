// What the profiler works out from frames. Times are in milliseconds.

import { type Frame, GPU, MAIN, type Scope } from "./capture";

/** Where the main thread's time goes. They add up to the frame's length. */
export const parts = [
    { key: "tick", title: "Ticks" },
    { key: "other", title: "Drawing and the rest" },
    { key: "join", title: "Waiting for the renderer" },
    { key: "idle", title: "Idle or untimed" },
] as const;

export type Shares = Record<(typeof parts)[number]["key"] | "gpu", number>;

const WAITS = ["join", "wait for the GPU"];

export function sharesOf(frame: Frame): Shares {
    const shares: Shares = { tick: 0, other: 0, join: 0, idle: 0, gpu: 0 };
    for (const { name, track, depth, length } of frame.scopes) {
        if (depth === 0 && track === GPU) {
            shares.gpu += length;
        } else if (depth === 0 && track === MAIN) {
            shares[name === "tick" ? name : WAITS.includes(name) ? "join" : "other"] += length;
        }
    }
    shares.idle = Math.max(0, frame.length - shares.tick - shares.other - shares.join);
    return shares;
}

/**
 * The frames without the GPU, and with the gaps closed in which no thread has work. In
 * a game that keeps to its rate, the CPU's work is otherwise a sliver of each frame.
 */
export function workOf(frames: readonly Frame[]): Frame[] {
    let now = frames[0]?.start ?? 0;
    return frames.map((frame) => {
        const working = frame.scopes.filter(
            ({ name, track }) => track !== GPU && !WAITS.includes(name),
        );
        const start = now;
        let busyUntil = -Infinity;
        let shift = 0;

        const scopes = working
            .toSorted((a, b) => a.start - b.start)
            .map((scope) => {
                if (scope.start > busyUntil) {
                    shift = scope.start - now;
                }
                busyUntil = Math.max(busyUntil, scope.start + scope.length);
                now = busyUntil - shift;
                return { ...scope, start: scope.start - shift };
            });
        return { ...frame, start, length: now - start, scopes };
    });
}

/** One scope over some frames. All but `longest` are means for a frame. */
export interface Total {
    key: string;
    name: string;
    place: "CPU" | "GPU";
    own: number;
    total: number;
    calls: number;
    longest: number;
}

/** A job's ranges run on any thread, so all those of the CPU count as one. */
export const keyOf = (scope: Scope) => `${scope.track === GPU ? "GPU" : "CPU"} ${scope.name}`;

export function totalsOf(frames: readonly Frame[]): Total[] {
    const totals = new Map<string, Total>();
    for (const scope of frames.flatMap((frame) => frame.scopes)) {
        const key = keyOf(scope);
        const place = scope.track === GPU ? "GPU" : "CPU";
        const empty = { own: 0, total: 0, calls: 0, longest: 0 };
        const sum = totals.get(key) ?? { key, name: scope.name, place, ...empty };
        sum.own += scope.own / frames.length;
        sum.total += scope.length / frames.length;
        sum.calls += 1 / frames.length;
        sum.longest = Math.max(sum.longest, scope.length);
        totals.set(key, sum);
    }
    return [...totals.values()];
}

/** The main thread first, and the GPU last. */
export function tracksOf(frames: readonly Frame[]): string[] {
    const names = new Set(frames.flatMap((frame) => frame.scopes.map((scope) => scope.track)));
    const rank = (name: string) => (name === MAIN ? 0 : name === GPU ? 2 : 1);
    const byName = new Intl.Collator("en", { numeric: true });
    return [...names].sort(
        (left, right) => rank(left) - rank(right) || byName.compare(left, right),
    );
}

/** The Trace Event Format, which Perfetto and chrome://tracing read. */
export function traceOf(frames: readonly Frame[]): string {
    const tracks = tracksOf(frames);
    const names = tracks.map((name, tid) => {
        return { name: "thread_name", ph: "M", pid: 1, tid, args: { name } };
    });
    const events = frames
        .flatMap((frame) => frame.scopes)
        .map(({ name, track, start, length }) => {
            const tid = tracks.indexOf(track);
            return { name, ph: "X", pid: 1, tid, ts: start * 1000, dur: length * 1000 };
        });
    return JSON.stringify({ displayTimeUnit: "ms", traceEvents: [...names, ...events] });
}

export const milliseconds = (time: number) => time.toFixed(time < 10 ? 3 : 1);
