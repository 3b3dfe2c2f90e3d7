// Rotations as the engine has them: quaternions, typed in files as pitch, yaw and roll.

import { BACK, RIGHT, UP, add, addScaled, cross, mapEach, times, type Vec3 } from "./vectors";

export type Quat = readonly [number, number, number, number];

export const NO_ROTATION: Quat = [0, 0, 0, 1];

export function radians(angle: number): number {
    return (angle * Math.PI) / 180;
}

export function degrees(angle: number): number {
    return (angle * 180) / Math.PI;
}

/** `axis` has a length of 1, and `angle` is in degrees. */
export function fromAxis(axis: Vec3, angle: number): Quat {
    const half = radians(angle) / 2;
    return [...times(axis, Math.sin(half)), Math.cos(half)];
}

/** The rotation that applies `inner`, then `outer`. */
export function combine(outer: Quat, inner: Quat): Quat {
    const [ax, ay, az, aw] = outer;
    const [bx, by, bz, bw] = inner;
    return [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ];
}

export function inverse([x, y, z, w]: Quat): Quat {
    return [-x, -y, -z, w];
}

export function rotate([x, y, z, w]: Quat, point: Vec3): Vec3 {
    const twist = times(cross([x, y, z], point), 2);
    return add(addScaled(point, twist, w), cross([x, y, z], twist));
}

/** In degrees. Roll is applied first and yaw last. */
export function fromAngles([pitch, yaw, roll]: Vec3): Quat {
    return combine(fromAxis(UP, yaw), combine(fromAxis(RIGHT, pitch), fromAxis(BACK, roll)));
}

export function toAngles(rotation: Quat): Vec3 {
    const right = rotate(rotation, RIGHT);
    const up = rotate(rotation, UP);
    const back = rotate(rotation, BACK);
    const level = Math.hypot(back[0], back[2]);
    const pitch = Math.atan2(-back[1], level);

    // Straight up or down, yaw and roll turn about one axis, so yaw takes it all.
    if (level < 1e-6) {
        return mapEach([pitch, Math.atan2(-right[2], right[0]), 0], degrees);
    }

    return mapEach([pitch, Math.atan2(back[0], back[2]), Math.atan2(right[1], up[1])], degrees);
}
