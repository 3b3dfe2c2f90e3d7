// The latest run of compile, test and pack. It outlasts the page, so that one can go and mend an
// error, and come back to the rest.

import { computed, signal } from "@preact/signals";
import { runJob } from "../../link/jobs";
import { messageOf } from "../../link/rpc";
import { startBundle, TRIED_BUNDLE } from "../../link/targets";
import { runSettings } from "../../shell/running";
import { type Problem, readProblem, readTestResult, type TestResult } from "./output";
import { chosenTargets, type Command, type Job, jobsFor } from "./variants";

export type { Command };

export interface Step {
    state: "waiting" | "running" | "passed" | "failed" | "cancelled" | "skipped";
    /** From 0 to 1, where the command says. */
    progress?: number;
    /** Its last line, which sums it up. */
    summary?: string;
    seconds?: number;
}

export interface Report {
    lines: string[];
    problems: Problem[];
    tests: TestResult[];
}

export const steps = signal<Partial<Record<Command, Step>>>({});
export const report = signal<Report>({ lines: [], problems: [], tests: [] });
export const testFilter = signal("");

const running = signal<AbortController | undefined>(undefined);
export const isRunning = computed(() => running.value !== undefined);

function update(command: Command, changes: Partial<Step>): void {
    steps.value = { ...steps.value, [command]: { ...steps.value[command], ...changes } };
}

function addLine(command: Command, text: string): void {
    const { lines, problems, tests } = report.value;
    const test = command === "test" ? readTestResult(text) : undefined;
    const problem = test ? undefined : readProblem(text);

    lines.push(text);
    if (test) {
        tests.push(test);
    } else if (problem) {
        problems.push(problem);
    } else if (text.trim()) {
        update(command, { summary: text });
    }

    // The lists grow in place, since a copy for each of many lines would take quadratic time.
    report.value = { lines, problems, tests };
}

function usualJobs(command: Command): Job[] {
    const filter = testFilter.value.trim();
    const words = command === "test" && filter ? ["--filter", filter] : [];
    return chosenTargets.value.flatMap((target) => jobsFor({ command, words }, target));
}

async function passes(
    step: Command,
    { command, words }: Job,
    abort: AbortSignal,
): Promise<boolean> {
    report.value.lines.push(`$ ${["cirrate", command, ...words].join(" ")}`);
    try {
        const { status } = await runJob(command, words, {
            signal: abort,
            onLine: (text) => addLine(step, text),
            onProgress: (done, total) => update(step, { progress: done / Math.max(total, 1) }),
        });
        return status === 0 && !abort.aborted;
    } catch (error) {
        addLine(step, `error: ${messageOf(error)}`);
        return false;
    }
}

async function runStep(command: Command, jobs: Job[], abort: AbortSignal): Promise<boolean> {
    const start = performance.now();
    update(command, { state: "running" });

    let passed = true;
    for (const job of jobs) {
        passed &&= await passes(command, job, abort);
    }

    const state = passed ? "passed" : abort.aborted ? "cancelled" : "failed";
    update(command, { state, seconds: (performance.now() - start) / 1000 });
    return passed;
}

/** Runs them in order, until one fails. Says whether all passed. */
export async function runSteps(commands: Command[], jobsOf = usualJobs): Promise<boolean> {
    if (running.value) {
        return false;
    }

    const controller = new AbortController();
    running.value = controller;
    report.value = { lines: [], problems: [], tests: [] };
    steps.value = Object.fromEntries(commands.map((command) => [command, { state: "waiting" }]));

    let goesOn = true;
    for (const command of commands) {
        if (goesOn) {
            goesOn = await runStep(command, jobsOf(command), controller.signal);
        } else {
            update(command, { state: "skipped" });
        }
    }
    running.value = undefined;
    return goesOn;
}

/** Packs a copy that has the socket, so that the tools can look into it, and plays that. */
export async function runBundle(): Promise<void> {
    const words = ["--development", "--output", TRIED_BUNDLE];
    const target = chosenTargets.value[0];
    if (target) {
        words.push("--target", target);
    }

    if (await runSteps(["pack"], () => [{ command: "pack", words }])) {
        await startBundle(runSettings.value.mode === "window");
    }
}

export function cancelSteps(): void {
    running.value?.abort();
}
