// An engine, reached through the hub's relay: a game, or one that draws for an editor.

import { batch, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Emitter } from "./emitter";
import { type Frame, readFrame } from "./frame";
import { hub } from "./hub";
import { closedError, Connection, messageOf, type Parameters } from "./rpc";

export interface LogLine {
    level: "info" | "warning" | "error" | "output";
    text: string;
}

export interface EngineEvents {
    /** It has started, or started again and so forgotten all that it was told. */
    ready: undefined;
    log: LogLine;
    event: { name: string; data?: unknown };
    frame: Frame;
}

export type EngineState = "starting" | "ready" | "ended" | "failed";

const MOST_LOG_LINES = 5000;

// An engine that keeps dying is killed by what it is shown, and starting it again will not help.
const MOST_DEATHS = 3;
const DEATHS_FORGOTTEN_MS = 20_000;

export class Engine extends Emitter<EngineEvents> {
    readonly state = signal<EngineState>("starting");
    /** Why the state is "failed". */
    readonly failure = signal("");
    /** How many times it has become ready. An effect that depends on this survives a restart. */
    readonly starts = signal(0);
    /** Its latest lines, oldest first. */
    readonly log: LogLine[] = [];
    /** The hub's number for the present process. */
    id = 0;

    private connection: Promise<Connection>;
    private open: Connection | undefined;
    private deaths: number[] = [];

    private constructor(
        private readonly launch: () => Promise<number>,
        private readonly restarts: boolean,
    ) {
        super();
        this.connection = this.connect();
    }

    /** Starts `cirrate run --edit`, and starts it again whenever it dies, until `close`. */
    static editor(flags?: string[]): Engine {
        const start = () => hub.call<{ id: number }>("engines.start", { kind: "editor", flags });
        return new Engine(async () => (await start()).id, true);
    }

    /** Connects to a game that the hub knows. */
    static game(id: number): Engine {
        return new Engine(() => Promise.resolve(id), false);
    }

    /** The id of the latest call. A frame whose `request` is no less shows that call's effect. */
    get lastRequest(): number {
        return this.open?.lastRequest ?? 0;
    }

    /** Calls run in order, and wait for an engine that is starting. */
    async call<Result = unknown>(method: string, parameters?: Parameters): Promise<Result> {
        return (this.open ?? (await this.connection)).call(method, parameters);
    }

    /** Calls `handler` now if it is ready, and after each start to come. */
    whenReady(handler: () => void): () => void {
        if (this.state.peek() === "ready") {
            handler();
        }
        return this.on("ready", handler);
    }

    onFrame(handler: (frame: Frame) => void): () => void {
        return this.on("frame", handler);
    }

    /** Gives an engine that has failed another chance. */
    restart(): void {
        if (this.state.peek() === "failed") {
            this.deaths = [];
            this.connection = this.connect();
        }
    }

    /** Leaves a game running. An editor's engine ends. */
    close(): void {
        this.state.value = "ended";
        this.open?.close();
    }

    private connect(): Promise<Connection> {
        this.state.value = "starting";
        const connecting = this.launch().then((id) => this.connectTo(id));
        connecting.catch((error: unknown) => this.fail(messageOf(error)));
        return connecting;
    }

    private connectTo(id: number): Connection {
        if (this.state.peek() === "ended") {
            if (this.restarts) {
                void hub.call("engines.stop", [id]);
            }
            throw closedError();
        }

        this.id = id;
        const connection = new Connection(`/engine/${id}`, {
            opened: () => this.opened(),
            notified: (method, parameters) => this.notified(method, parameters),
            received: (bytes) => this.received(bytes),
            closed: () => this.closed(),
        });

        // Calls that already wait for the promise go first.
        void this.connection.then(() => (this.open = connection));
        return connection;
    }

    private opened(): void {
        batch(() => {
            this.state.value = "ready";
            this.starts.value++;
        });
        this.emit("ready", undefined);
    }

    private notified(method: string, parameters: unknown): void {
        if (method === "log") {
            this.log.push(parameters as LogLine);
            if (this.log.length >= 2 * MOST_LOG_LINES) {
                this.log.splice(0, MOST_LOG_LINES);
            }
        }
        this.emit(method as "log", parameters as LogLine);
    }

    private received(bytes: ArrayBuffer): void {
        const frame = readFrame(bytes);
        if (frame) {
            this.emit("frame", frame);
        }
    }

    private closed(): void {
        this.open = undefined;
        if (!this.restarts || this.state.peek() === "ended") {
            this.state.value = "ended";
            return;
        }

        const now = performance.now();
        this.deaths = [...this.deaths.filter((time) => now - time < DEATHS_FORGOTTEN_MS), now];
        if (this.deaths.length > MOST_DEATHS) {
            const lastError = this.log.findLast((line) => line.level === "error");
            this.fail(lastError?.text ?? "the engine keeps stopping");
        } else {
            this.connection = this.connect();
        }
    }

    private fail(reason: string): void {
        if (this.state.peek() !== "ended") {
            this.failure.value = reason;
            this.state.value = "failed";
        }
    }
}

/** An editor's engine of the component's own, which ends with it. */
export function useEditorEngine(flags?: string[]): Engine {
    const engine = useMemo(() => Engine.editor(flags), []);
    useEffect(() => () => engine.close(), [engine]);
    return engine;
}
