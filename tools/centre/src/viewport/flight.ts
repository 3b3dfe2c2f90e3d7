// Flies a camera by the keys that are held, while the right button is.

import type { ViewCamera } from "./camera";
import { ZERO, add, times, type Vec3 } from "./vectors";

// By place on the keyboard, not by letter, so that every layout has them under the left hand.
const DIRECTIONS: Readonly<Record<string, Vec3>> = {
    KeyW: [0, 0, -1],
    KeyS: [0, 0, 1],
    KeyA: [-1, 0, 0],
    KeyD: [1, 0, 0],
    KeyQ: [0, -1, 0],
    KeyE: [0, 1, 0],
};

const HURRY = 3;
const LONGEST_STEP = 0.1;

export class Flight {
    /** Metres a second. */
    private speed = 6;
    private readonly held = new Set<string>();
    private isHurried = false;
    private request: number | undefined;

    constructor(private readonly camera: ViewCamera) {}

    get isActive(): boolean {
        return this.request !== undefined;
    }

    start(): void {
        // These come before the page's shortcuts, which use the same letters.
        window.addEventListener("keydown", this.onKey, true);
        window.addEventListener("keyup", this.onKey, true);
        this.stepAfter(performance.now());
    }

    stop(): void {
        window.removeEventListener("keydown", this.onKey, true);
        window.removeEventListener("keyup", this.onKey, true);
        cancelAnimationFrame(this.request ?? 0);
        this.request = undefined;
        this.held.clear();
    }

    changeSpeed(factor: number): void {
        this.speed = Math.max(0.1, Math.min(this.speed * factor, 1000));
    }

    private readonly onKey = (event: KeyboardEvent): void => {
        this.isHurried = event.shiftKey;
        if (!(event.code in DIRECTIONS)) {
            return;
        }

        event.preventDefault();
        event.stopImmediatePropagation();
        if (event.type === "keydown") {
            this.held.add(event.code);
        } else {
            this.held.delete(event.code);
        }
    };

    private stepAfter(before: number): void {
        this.request = requestAnimationFrame(() => {
            const now = performance.now();
            this.step(Math.min((now - before) / 1000, LONGEST_STEP));
            this.stepAfter(now);
        });
    }

    private step(seconds: number): void {
        if (this.held.size === 0) {
            return;
        }

        const direction = [...this.held].map((code) => DIRECTIONS[code] ?? ZERO).reduce(add);
        this.camera.move(times(direction, this.speed * (this.isHurried ? HURRY : 1) * seconds));
    }
}
