// JSON-RPC over a WebSocket, as the hub and every engine speak it.

/** By name or by position. */
export type Parameters = object | readonly unknown[];

export interface ErrorData {
    kind: string;
    path?: string;
    line?: number;
    column?: number;
}

/** A call that failed. Its kind is "closed" if the other side went before it answered. */
export class RpcError extends Error {
    constructor(
        message: string,
        readonly data: ErrorData,
    ) {
        super(message);
    }
}

export function closedError(): RpcError {
    return new RpcError("the connection has closed", { kind: "closed" });
}

export function isClosedError(error: unknown): boolean {
    return error instanceof RpcError && error.data.kind === "closed";
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The address of something that the hub serves, such as "/file/crate.png", with the token. */
export function hubUrl(path: string): string {
    const escaped = path.split("/").map(encodeURIComponent).join("/");
    return `${location.origin}${escaped}?token=${encodeURIComponent(token)}`;
}

interface Message {
    id?: number | null;
    method?: string;
    params?: unknown;
    result?: unknown;
    error?: { message: string; data?: ErrorData };
}

interface Waiter {
    resolve(result: unknown): void;
    reject(error: RpcError): void;
}

export interface Listener {
    opened(): void;
    notified(method: string, parameters: unknown): void;
    received?(bytes: ArrayBuffer): void;
    closed(): void;
}

// The other side closes a connection that sends more.
const MOST_BYTES = 4 << 20;

// Shared by all connections, so that ids keep rising when an engine is started again.
let lastId = 0;

export class Connection {
    /** The id of the latest call, by which a frame says what it shows. */
    lastRequest = 0;

    private readonly socket: WebSocket;
    private readonly waiters = new Map<number, Waiter>();
    private readonly unsent: string[] = [];

    constructor(
        path: string,
        private readonly listener: Listener,
    ) {
        this.socket = new WebSocket(hubUrl(path).replace(/^http/, "ws"));
        this.socket.binaryType = "arraybuffer";
        this.socket.onopen = () => this.opened();
        this.socket.onmessage = (event: MessageEvent<string | ArrayBuffer>) =>
            this.receive(event.data);
        this.socket.onclose = () => this.closed();
    }

    /** Calls that are made before the socket has opened wait for it, in order. */
    call<Result>(method: string, parameters: Parameters = []): Promise<Result> {
        if (this.socket.readyState > WebSocket.OPEN) {
            return Promise.reject(closedError());
        }

        const id = ++lastId;
        const text = JSON.stringify({ jsonrpc: "2.0", id, method, params: parameters });
        if (text.length * 3 > MOST_BYTES && new Blob([text]).size > MOST_BYTES) {
            const message = `${method} was given over 4 MiB, which is more than a call can carry`;
            return Promise.reject(new RpcError(message, { kind: "limit" }));
        }

        this.lastRequest = id;
        if (this.socket.readyState === WebSocket.OPEN) {
            this.socket.send(text);
        } else {
            this.unsent.push(text);
        }
        return new Promise((resolve, reject) => this.waiters.set(id, { resolve, reject }));
    }

    close(): void {
        this.socket.close();
    }

    private opened(): void {
        for (const text of this.unsent.splice(0)) {
            this.socket.send(text);
        }
        this.listener.opened();
    }

    private receive(data: string | ArrayBuffer): void {
        if (typeof data !== "string") {
            this.listener.received?.(data);
            return;
        }

        const message = JSON.parse(data) as Message;
        if (message.method !== undefined) {
            this.listener.notified(message.method, message.params);
            return;
        }

        const id = message.id ?? 0;
        const waiter = this.waiters.get(id);
        this.waiters.delete(id);
        if (message.error) {
            waiter?.reject(new RpcError(message.error.message, message.error.data ?? { kind: "" }));
        } else {
            waiter?.resolve(message.result);
        }
    }

    private closed(): void {
        for (const waiter of this.waiters.values()) {
            waiter.reject(closedError());
        }
        this.waiters.clear();
        this.listener.closed();
    }
}
