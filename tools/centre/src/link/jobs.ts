// Subcommands of `cirrate`, which the hub runs in the project's folder.

import { hub, type HubEvents } from "./hub";

export interface JobResult {
    status: number;
    stdout: string;
    stderr: string;
}

export interface JobOptions {
    onLine?: (text: string, stream: string) => void;
    onProgress?: (done: number, total: number) => void;
    signal?: AbortSignal;
}

/** Answers when the job has ended, whatever its status. */
export async function runJob(
    command: string,
    words: string[] = [],
    options: JobOptions = {},
): Promise<JobResult> {
    const started = hub.call<{ id: number }>("jobs.start", [command, words]);
    const stops: (() => void)[] = [];

    // A quick job may speak before the hub has said what its id is.
    function onOwn<Name extends `job.${string}` & keyof HubEvents>(
        name: Name,
        handler: (data: HubEvents[Name]) => void,
    ): void {
        const stop = hub.on(name, (data) => {
            started.then(({ id }) => id === data.id && handler(data)).catch(() => undefined);
        });
        stops.push(stop);
    }

    const output = { stdout: "", stderr: "" };
    onOwn("job.line", ({ stream, text }) => {
        output[stream.includes("err") ? "stderr" : "stdout"] += `${text}\n`;
        options.onLine?.(text, stream);
    });
    onOwn("job.progress", ({ done, total }) => options.onProgress?.(done, total));
    const ended = new Promise<number>((resolve) =>
        onOwn("job.ended", (end) => resolve(end.status)),
    );

    try {
        const { id } = await started;
        const cancel = () => void hub.call("jobs.cancel", [id]);
        if (options.signal?.aborted) {
            cancel();
        }
        options.signal?.addEventListener("abort", cancel);
        stops.push(() => options.signal?.removeEventListener("abort", cancel));

        const status = await ended;
        return { status, ...output };
    } finally {
        stops.forEach((stop) => stop());
    }
}

/** Runs a job that prints JSON, and throws what it complained of if it printed none. */
export async function runJsonJob<Result>(command: string, words: string[] = []): Promise<Result> {
    const { stdout, stderr } = await runJob(command, words);
    try {
        return JSON.parse(stdout) as Result;
    } catch {
        throw new Error(stderr.trim() || `cirrate ${command} gave no answer`);
    }
}
