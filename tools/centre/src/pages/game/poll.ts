// A running game announces few of its changes, so the system tools ask again and again.

import { useEffect, useMemo, useState } from "preact/hooks";
import { isClosedError, messageOf } from "../../link/rpc";

export interface Polled<Value> {
    /** The latest answer, which stays while that for new inputs is on its way. */
    value: Value | undefined;
    error: string | undefined;
    /** Shows `guess` at once, and asks again when `call` has ended. Fails as `call` does. */
    change: (call: Promise<unknown>, guess?: (value: Value) => Value) => Promise<void>;
}

interface Answer<Value> {
    value?: Value;
    error?: string;
}

/** A costly question leaves the game this many times as long as its answer took. */
const REST_FACTOR = 10;

/** Has one question on its way at a time, so a slow game is not buried. */
class Poller<Value> {
    load: (() => Promise<Value>) | undefined;
    interval = Infinity;
    isCostly = false;

    private timer = 0;
    private askedAt = 0;
    private isAsking = false;
    private isStale = false;
    private isStopped = false;
    private changesUnderWay = 0;

    constructor(private readonly show: (answer: Answer<Value>) => void) {}

    /** A change may take several calls. An answer from before the last would undo it on screen. */
    async pauseFor(change: Promise<unknown>): Promise<void> {
        this.changesUnderWay++;
        this.isStale = this.isAsking;
        try {
            await change;
        } finally {
            this.changesUnderWay--;
            this.ask();
        }
    }

    ask(): void {
        clearTimeout(this.timer);
        this.isStale = this.isAsking;
        if (this.isAsking || this.changesUnderWay > 0 || this.isStopped || !this.load) {
            return;
        }

        this.isAsking = true;
        this.askedAt = performance.now();
        this.load().then(
            (value) => this.answered({ value }),
            (error: unknown) => {
                this.isStopped ||= isClosedError(error);
                this.answered({ error: messageOf(error) });
            },
        );
    }

    stop(): void {
        this.isStopped = true;
        clearTimeout(this.timer);
    }

    private answered(answer: Answer<Value>): void {
        this.isAsking = false;
        if (this.isStale) {
            this.ask();
        } else if (!this.isStopped) {
            this.show(answer);
            if (this.interval < Infinity) {
                const rest = this.isCostly ? REST_FACTOR * (performance.now() - this.askedAt) : 0;
                this.timer = setTimeout(() => this.ask(), Math.max(this.interval, rest));
            }
        }
    }
}

/** Loads now, when an input changes, and `interval` milliseconds after each answer. */
export function usePoll<Value>(
    load: () => Promise<Value>,
    interval: number,
    inputs: readonly unknown[] = [],
    { isCostly = false } = {},
): Polled<Value> {
    const [answer, setAnswer] = useState<Answer<Value>>({});
    const poller = useMemo(() => new Poller<Value>(setAnswer), []);
    poller.load = load;
    poller.interval = interval;
    poller.isCostly = isCostly;
    useEffect(() => poller.ask(), [interval, ...inputs]);
    useEffect(() => () => poller.stop(), []);

    async function change(call: Promise<unknown>, guess?: (value: Value) => Value): Promise<void> {
        setAnswer((old) => (guess && old.value !== undefined ? { value: guess(old.value) } : old));
        await poller.pauseFor(call);
    }
    return { value: answer.value, error: answer.error, change };
}
