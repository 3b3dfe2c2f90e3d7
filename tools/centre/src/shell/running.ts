// How the Run button runs the project. The tool centre sets it.

import { effect, signal } from "@preact/signals";
import { files } from "../link/project";
import { startGame, type Target } from "../link/targets";

export const runModes = {
    window: "In a window",
    headless: "Off screen",
    simulation: "Without drawing",
} as const;

export interface RunSettings {
    mode: keyof typeof runModes;
    paused: boolean;
    /** A .render_config, or "" for the project's own. */
    pipeline: string;
}

const KEY = "run";

export const runSettings = signal<RunSettings>({
    mode: "window",
    paused: false,
    pipeline: "",
    ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<RunSettings>),
});

effect(() => localStorage.setItem(KEY, JSON.stringify(runSettings.value)));

/** The settings outlast a project, whose pipelines the next one may lack. */
export function chosenPipeline(): string {
    const { pipeline } = runSettings.value;
    return files.value?.some(({ path }) => path === pipeline) ? pipeline : "";
}

/** `flags` are further ones for `cirrate run`. */
export function runProject(flags: string[] = []): Promise<Target> {
    const { mode, paused } = runSettings.value;
    const pipeline = chosenPipeline();
    const chosen = [
        ...(mode === "simulation" ? ["--no-render"] : []),
        ...(paused ? ["--paused"] : []),
        ...(pipeline ? ["--render-config", pipeline] : []),
    ];
    return startGame({ window: mode === "window", flags: [...chosen, ...flags] });
}
