// Sorts what `profiler.take` gives into frames of nested scopes. Times are in milliseconds.

export const MAIN = "main";
export const GPU = "GPU";
export const MOST_FRAMES = 300;

/** The engine rounds times, so a scope may seem to start just before its neighbour ends. */
const ROUNDING = 0.0003;

export interface Counts {
    entities: number;
    draw_calls: number;
    triangles: number;
    heap_bytes: number;
    target_bytes: number;
}

export interface Taken {
    frames: [start: number, tick: number][];
    scopes: [name: string, thread: string, start: number, length: number][];
    counts: Counts;
}

export interface Scope {
    name: string;
    track: string;
    start: number;
    length: number;
    depth: number;
    /** Its length, less that of the scopes within it. */
    own: number;
}

export interface Frame {
    start: number;
    length: number;
    tick: number;
    scopes: Scope[];
}

/** A scope at the top of its track, and then all that is within it. */
type Family = [Scope, ...Scope[]];

const endOf = (scope: Scope) => scope.start + scope.length;

/** A track's scopes come in the order that they began. */
function nest(scopes: Scope[]): Family[] {
    const families: Family[] = [];
    const tracks = new Map<string, { family: Family; open: Scope[] }>();
    for (const scope of scopes) {
        const track = tracks.get(scope.track);
        const open = track?.open.filter((outer) => scope.start < endOf(outer) - ROUNDING) ?? [];
        const parent = open.at(-1);
        if (track === undefined || parent === undefined) {
            const family: Family = [scope];
            families.push(family);
            tracks.set(scope.track, { family, open: [scope] });
            continue;
        }

        scope.depth = open.length;
        parent.own = Math.max(0, parent.own - scope.length);
        track.family.push(scope);
        track.open = [...open, scope];
    }
    return families;
}

export class Capture {
    frames: readonly Frame[] = [];
    counts: Counts | undefined;

    private readonly workers = new Map<string, string>();
    private open: { start: number; tick: number } | undefined;
    private waiting: Family[] = [];

    add(taken: Taken): void {
        const scopes = taken.scopes.map(([name, thread, start, length]) => {
            return { name, track: this.trackOf(thread), start, length, depth: 0, own: length };
        });
        this.waiting = this.waiting.concat(nest(scopes));
        this.waiting.sort(([left], [right]) => left.start - right.start);

        const ended = taken.frames.flatMap(([start, tick]) => this.beginFrame(start, tick) ?? []);
        this.frames = [...this.frames, ...ended].slice(-MOST_FRAMES);
        this.counts = taken.counts;
    }

    private trackOf(thread: string): string {
        if (thread === MAIN || thread === GPU) {
            return thread;
        }
        const name = this.workers.get(thread) ?? `worker ${this.workers.size + 1}`;
        this.workers.set(thread, name);
        return name;
    }

    /** Gives the frame that this one ends, unless the game stood still and drew nothing in it. */
    private beginFrame(start: number, tick: number): Frame | undefined {
        const later = this.waiting.findIndex(([top]) => top.start >= start);
        const scopes = this.waiting.splice(0, later < 0 ? this.waiting.length : later).flat();
        const before = this.open;
        this.open = { start, tick };

        if (before === undefined || scopes.every((scope) => scope.name === "reloads")) {
            return undefined;
        }
        return { start: before.start, length: start - before.start, tick, scopes };
    }
}
