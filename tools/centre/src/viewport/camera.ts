// The camera that a person steers in a viewport. It turns about a target, or about itself to fly.

import { computed, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";

import type { CameraPose } from "./projection";
import { fromAngles, radians, rotate, type Quat } from "./rotations";
import { BACK, add, addScaled, length, middle, subtract, type Bounds, type Vec3 } from "./vectors";

export interface Orbit {
    readonly target: Vec3;
    readonly distance: number;
    readonly pitch: number;
    readonly yaw: number;
}

const FOV = 50;
const NEAREST_TARGET = 0.05;
const FARTHEST_TARGET = 20000;

function clamp(value: number, least: number, most: number): number {
    return Math.max(least, Math.min(value, most));
}

function rotationOf(orbit: Orbit): Quat {
    return fromAngles([orbit.pitch, orbit.yaw, 0]);
}

export class ViewCamera {
    readonly orbit = signal<Orbit>({ target: [0, 0, 0], distance: 10, pitch: -25, yaw: 30 });

    readonly pose = computed<CameraPose>(() => {
        const orbit = this.orbit.value;
        const rotation = rotationOf(orbit);
        const position = addScaled(orbit.target, rotate(rotation, BACK), orbit.distance);
        return { position, rotation, fov: FOV };
    });

    /** The file that it was placed for. A viewport frames any other that it shows. */
    placedFor: string | undefined;

    set(change: Partial<Orbit>): void {
        const orbit = { ...this.orbit.peek(), ...change };
        this.orbit.value = {
            ...orbit,
            pitch: clamp(orbit.pitch, -90, 90),
            distance: clamp(orbit.distance, NEAREST_TARGET, FARTHEST_TARGET),
        };
    }

    turnAboutTarget(pitch: number, yaw: number): void {
        const orbit = this.orbit.peek();
        this.set({ pitch: orbit.pitch + pitch, yaw: orbit.yaw + yaw });
    }

    turnInPlace(pitch: number, yaw: number): void {
        const { position } = this.pose.peek();
        this.turnAboutTarget(pitch, yaw);
        this.standAt(position);
    }

    standAt(position: Vec3): void {
        const orbit = this.orbit.peek();
        const back = rotate(rotationOf(orbit), BACK);
        this.set({ target: addScaled(position, back, -orbit.distance) });
    }

    /** Moves it along its own axes. */
    move(offset: Vec3): void {
        const orbit = this.orbit.peek();
        this.set({ target: add(orbit.target, rotate(rotationOf(orbit), offset)) });
    }

    /** In fractions of the picture's height, so that the target keeps up with the pointer. */
    pan(right: number, down: number): void {
        const height = 2 * this.orbit.peek().distance * Math.tan(radians(FOV) / 2);
        this.move([-right * height, down * height, 0]);
    }

    zoom(factor: number): void {
        this.set({ distance: this.orbit.peek().distance * factor });
    }

    frame(bounds: Bounds, aspect = 1): void {
        // What has no size, such as a light, is shown with the space around it.
        const radius = length(subtract(bounds.max, bounds.min)) / 2 || 1.5;
        const halfAngle = Math.atan(Math.tan(radians(FOV) / 2) * Math.min(aspect, 1));
        const distance = (1.05 * radius) / Math.sin(halfAngle);
        this.set({ target: middle([bounds.min, bounds.max]), distance });
    }
}

export function useViewCamera(): ViewCamera {
    return useMemo(() => new ViewCamera(), []);
}
