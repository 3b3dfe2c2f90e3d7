/** Points and directions, in the engine's space: metres, with Y up. */

export type Vec3 = readonly [number, number, number];

export interface Bounds {
    readonly min: Vec3;
    readonly max: Vec3;
}

export const ZERO: Vec3 = [0, 0, 0];
export const ONE: Vec3 = [1, 1, 1];
export const RIGHT: Vec3 = [1, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const BACK: Vec3 = [0, 0, 1];
export const FORWARD: Vec3 = [0, 0, -1];

export function add(a: Vec3, b: Vec3): Vec3 {
    return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
    return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function times(a: Vec3, factor: number): Vec3 {
    return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
    return add(a, times(b, factor));
}

export function multiplyEach(a: Vec3, b: Vec3): Vec3 {
    return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

/** An axis that is scaled to nothing cannot be undone, so it is left as it is. */
export function divideEach(a: Vec3, b: Vec3): Vec3 {
    return [a[0] / (b[0] || 1), a[1] / (b[1] || 1), a[2] / (b[2] || 1)];
}

export function mapEach(a: Vec3, change: (value: number) => number): Vec3 {
    return [change(a[0]), change(a[1]), change(a[2])];
}

export function dot(a: Vec3, b: Vec3): number {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
    return Math.sqrt(dot(a, a));
}

export function normalize(a: Vec3): Vec3 {
    return times(a, 1 / (length(a) || 1));
}

export function middle(points: readonly Vec3[]): Vec3 {
    return times(points.reduce(add, ZERO), 1 / (points.length || 1));
}
