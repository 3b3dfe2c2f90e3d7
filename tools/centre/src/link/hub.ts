// The page's one connection to `cirrate tools`.

import { signal } from "@preact/signals";
import { Emitter } from "./emitter";
import { Connection, type Parameters } from "./rpc";

export interface HubEvents {
    "files.changed": { paths: string[] };
    "engines.changed": unknown;
    "project.changed": unknown;
    "job.line": { id: number; stream: string; text: string };
    "job.progress": { id: number; done: number; total: number };
    "job.ended": { id: number; status: number };
}

class Hub extends Emitter<HubEvents> {
    /** A hub that is started again has a new token, so "lost" is final. */
    readonly state = signal<"connecting" | "ready" | "lost">("connecting");

    private readonly connection = new Connection("/rpc", {
        opened: () => (this.state.value = "ready"),
        notified: (method, parameters) => this.emit(method as keyof HubEvents, parameters),
        closed: () => (this.state.value = "lost"),
    });

    call<Result = unknown>(method: string, parameters?: Parameters): Promise<Result> {
        return this.connection.call(method, parameters);
    }
}

export const hub = new Hub();
