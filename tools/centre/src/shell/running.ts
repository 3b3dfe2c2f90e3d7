// How the Run button runs the project. The tool centre sets it.

import { effect, signal } from "@preact/signals";
import { startGame, type Target } from "../link/targets";

export const runModes = {
    window: "In a window",
    headless: "Off screen",
    simulation: "Without drawing",
} as const;

export interface RunSettings {
    mode: keyof typeof runModes;
    paused: boolean;
}

const KEY = "run";

export const runSettings = signal<RunSettings>({
    mode: "window",
    paused: false,
    ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<RunSettings>),
});

effect(() => localStorage.setItem(KEY, JSON.stringify(runSettings.value)));

/** `flags` are further ones for `cirrate run`. */
export function runProject(flags: string[] = []): Promise<Target> {
    const { mode, paused } = runSettings.value;
    const chosen = [
        ...(mode === "simulation" ? ["--no-render"] : []),
        ...(paused ? ["--paused"] : []),
    ];
    return startGame({ window: mode === "window", flags: [...chosen, ...flags] });
}
