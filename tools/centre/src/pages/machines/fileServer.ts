// The project's file server, which is a job of the hub's and so outlasts the page.

import { signal } from "@preact/signals";
import { hub } from "../../link/hub";

const COMMAND = "file-server";
const PORT_FILE = ".cirrate/file_server.json";
const MOST_LINES = 200;

export type FileServer =
    | { state: "stopped" }
    | { state: "starting"; job: number }
    | { state: "serving"; job: number; portFile: string };

export const fileServer = signal<FileServer>({ state: "stopped" });

/** What it has said since it was started: who has come and left, or why it ended. */
export const fileServerLog = signal<readonly string[]>([]);

function isOurs(job: number): boolean {
    const server = fileServer.peek();
    return server.state !== "stopped" && server.job === job;
}

async function readPortFile(job: number): Promise<void> {
    const { text } = await hub.call<{ text: string }>("files.read", [PORT_FILE]);
    if (isOurs(job)) {
        fileServer.value = { state: "serving", job, portFile: text.trim() };
    }
}

export async function startFileServer(address: string): Promise<void> {
    const words = ["--port-file", PORT_FILE, ...(address === "" ? [] : ["--listen", address])];
    const { id } = await hub.call<{ id: number }>("jobs.start", [COMMAND, words]);
    fileServerLog.value = [];
    fileServer.value = { state: "starting", job: id };
}

export async function stopFileServer(): Promise<void> {
    const server = fileServer.peek();
    if (server.state !== "stopped") {
        await hub.call("jobs.cancel", [server.job]);
    }
}

async function findRunning(): Promise<void> {
    const jobs = await hub.call<{ id: number; command: string }[]>("jobs.list");
    const job = jobs.find(({ command }) => command === COMMAND);
    if (job) {
        fileServer.value = { state: "starting", job: job.id };
        await readPortFile(job.id);
    }
}

hub.on("job.line", ({ id, text }) => {
    if (isOurs(id)) {
        fileServerLog.value = [...fileServerLog.peek(), text].slice(-MOST_LINES);
        if (text.includes("serving at")) {
            void readPortFile(id);
        }
    }
});

hub.on("job.ended", ({ id }) => {
    if (isOurs(id)) {
        fileServer.value = { state: "stopped" };
    }
});

void findRunning();
