// The project's targets, which are its NAME.target folders, and the jobs that a step takes for one.

import { computed, signal } from "@preact/signals";
import { files } from "../../link/project";

export type Command = "build" | "test" | "pack";

export interface Job {
    command: Command;
    words: string[];
}

/** The project's own files, with no target's laid over them. */
export const USUAL = "";

const TESTED_BUNDLE = ".cirrate/tested-bundle";

export const targetNames = computed(() => {
    const names = (files.value ?? []).flatMap(({ path }) => {
        return /^([^/]+)\.target\//.exec(path)?.[1] ?? [];
    });
    return [USUAL, ...new Set(names.sort())];
});

const ticked = signal([USUAL]);

/** Never none, so that a step cannot pass by doing nothing. */
export const chosenTargets = computed(() => {
    const chosen = targetNames.value.filter((name) => ticked.value.includes(name));
    return chosen.length > 0 ? chosen : [USUAL];
});

export function chooseTarget(name: string, isChosen: boolean): void {
    const others = chosenTargets.value.filter((other) => other !== name);
    ticked.value = isChosen ? [...others, name] : others;
}

export function jobsFor({ command, words }: Job, target: string): Job[] {
    if (target === USUAL) {
        return [{ command, words }];
    }

    const packTo = (folder: string): Job => ({
        command: "pack",
        words: ["--target", target, "--output", folder],
    });
    switch (command) {
        case "build":
            return [{ command, words: [...words, "--mount", `${target}.target`] }];
        case "test":
            return [
                packTo(TESTED_BUNDLE),
                { command, words: [...words, "--bundle", TESTED_BUNDLE] },
            ];
        case "pack":
            return [packTo(`bundle-${target}`)];
    }
}
