// How the person likes the level and unit editors set. This browser remembers it.

import { effect, signal } from "@preact/signals";

export type Mode = "move" | "rotate" | "scale" | "resize";

export interface Preferences {
    readonly mode: Mode;
    /** The manipulator has the entity's own axes, and not the world's. */
    readonly isLocal: boolean;
    readonly snaps: boolean;
    readonly metresStep: number;
    readonly degreesStep: number;
    readonly showsGrid: boolean;
    readonly showsShapes: boolean;
    readonly showsColliders: boolean;
    readonly playsInWindow: boolean;
}

const KEY = "level";

export const preferences = signal<Preferences>({
    mode: "move",
    isLocal: false,
    snaps: true,
    metresStep: 0.5,
    degreesStep: 15,
    showsGrid: true,
    showsShapes: true,
    showsColliders: false,
    playsInWindow: false,
    ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Preferences>),
});

effect(() => localStorage.setItem(KEY, JSON.stringify(preferences.value)));

export function prefer(change: Partial<Preferences>): void {
    preferences.value = { ...preferences.peek(), ...change };
}
