// The geometry of dragging a manipulator's handle: from where the pointer is to the poses that the
// selection should have. Each drag works from the poses at its start, so no error builds up.

import type { Change } from "../../../sjson/value";
import { type Point, type Projection, meetPlane } from "../../../viewport/projection";
import { type Quat, combine, degrees, fromAxis } from "../../../viewport/rotations";
import { inverse, rotate } from "../../../viewport/rotations";
import { BACK, RIGHT, UP, type Vec3, ZERO, add, addScaled } from "../../../viewport/vectors";
import { cross, dot, middle, normalize, subtract } from "../../../viewport/vectors";
import type { WrittenNode } from "../entities/node";
import { type Pose, fromWorld, poseOf, tidy } from "../entities/poses";
import { worldPosition, worldRotation } from "../entities/poses";
import type { Box } from "./boxes";

export type Axis = 0 | 1 | 2;
export const AXES: readonly Axis[] = [0, 1, 2];
export const AXIS_NAMES = ["X", "Y", "Z"] as const;
export const UNIT_AXES = [RIGHT, UP, BACK] as const;

/** What a manipulator holds, and how it lies in the world. */
export interface Grip {
    readonly nodes: readonly WrittenNode[];
    /** The one that lands on the grid. The others keep their distance from it. */
    readonly leader: WrittenNode;
    readonly pivot: Vec3;
    readonly axes: readonly [Vec3, Vec3, Vec3];
    readonly isLocal: boolean;
}

/** The steps to snap to. 0 does not snap. */
export interface Snap {
    readonly metres: number;
    readonly degrees: number;
}

/** Where a drag has got to. */
export interface Step {
    readonly poses: ReadonlyMap<WrittenNode, Pose>;
    /** Edits besides the poses. */
    readonly changes?: readonly Change[];
    readonly readout: string;
    /** How far the manipulator has gone along, or the box as it now is. */
    readonly offset?: Vec3;
    readonly box?: Box;
}

/** Gives undefined where the pointer says nothing, as past the horizon. */
export type Drag = (point: Point, snap: Snap) => Step | undefined | Promise<Step | undefined>;

/** A ring that is seen flatter than this is turned by dragging along it, not round it. */
const EDGE_ON = 0.2;
const DEGREES_PER_PIXEL = 0.6;
const PIXELS_TO_DOUBLE = 120;
const LEAST_FACTOR = 0.01;

export function gripOf(nodes: readonly WrittenNode[], isLocal: boolean): Grip | undefined {
    const leader = nodes.at(-1);
    if (!leader) {
        return undefined;
    }

    const rotation = worldRotation(isLocal ? leader : undefined);
    const axes = [rotate(rotation, RIGHT), rotate(rotation, UP), rotate(rotation, BACK)] as const;
    return { nodes, leader, pivot: middle(nodes.map(worldPosition)), axes, isLocal };
}

export function snapped(value: number, step: number): number {
    return step > 0 ? Math.round(value / step) * step : value;
}

function posesOf(grip: Grip, change: (node: WrittenNode) => Partial<Pose>): Step["poses"] {
    return new Map(grip.nodes.map((node) => [node, { ...poseOf(node), ...change(node) }]));
}

export function movedBy(grip: Grip, offset: Vec3): Step {
    const poses = posesOf(grip, (node) => ({
        position: fromWorld(node.parent, add(worldPosition(node), offset)),
    }));

    const along = tidy(
        [dot(offset, grip.axes[0]), dot(offset, grip.axes[1]), dot(offset, grip.axes[2])],
        3,
    );
    const parts = AXES.filter((axis) => along[axis] !== 0);
    const words = parts.map((axis) => `${AXIS_NAMES[axis]} ${String(along[axis])}`);
    return { poses, offset, readout: `${words.join("  ") || "0"} m` };
}

/** How far along a line the pointer is: where it meets the plane through it that faces the eye. */
export function distanceAlong(
    projection: Projection,
    point: Point,
    origin: Vec3,
    direction: Vec3,
): number | undefined {
    const toEye = subtract(projection.camera.position, origin);
    const normal = normalize(addScaled(toEye, direction, -dot(toEye, direction)));
    const met = meetPlane(projection.ray(point), origin, normal);
    return met && dot(subtract(met, origin), direction);
}

/** Along the world's axes it is the place that snaps, and along an entity's own the distance. */
function snappedOffset(grip: Grip, axis: Axis, distance: number, snap: Snap): number {
    const start = grip.isLocal ? 0 : worldPosition(grip.leader)[axis];
    return snapped(start + distance, snap.metres) - start;
}

export function moveAlong(grip: Grip, projection: Projection, start: Point, axis: Axis): Drag {
    const direction = grip.axes[axis];
    const first = distanceAlong(projection, start, grip.pivot, direction);

    return (point, snap) => {
        const now = distanceAlong(projection, point, grip.pivot, direction);
        if (first === undefined || now === undefined) {
            return undefined;
        }
        const distance = snappedOffset(grip, axis, now - first, snap);
        return movedBy(grip, addScaled(ZERO, direction, distance));
    };
}

export function moveAcross(grip: Grip, projection: Projection, start: Point, normal: Axis): Drag {
    const meet = (point: Point) => meetPlane(projection.ray(point), grip.pivot, grip.axes[normal]);
    const first = meet(start);

    return (point, snap) => {
        const now = meet(point);
        if (!first || !now) {
            return undefined;
        }

        let offset = ZERO;
        for (const axis of AXES.filter((each) => each !== normal)) {
            const distance = dot(subtract(now, first), grip.axes[axis]);
            offset = addScaled(offset, grip.axes[axis], snappedOffset(grip, axis, distance, snap));
        }
        return movedBy(grip, offset);
    };
}

function turnedBy(grip: Grip, turn: Quat): Step["poses"] {
    return posesOf(grip, (node) => {
        const arm = rotate(turn, subtract(worldPosition(node), grip.pivot));
        const rotation = combine(turn, worldRotation(node));
        return {
            position: fromWorld(node.parent, add(grip.pivot, arm)),
            rotation: combine(inverse(worldRotation(node.parent)), rotation),
        };
    });
}

function angleDragged(projection: Projection, pivot: Vec3, axis: Vec3, from: Point, to: Point) {
    const toEye = normalize(subtract(projection.camera.position, pivot));
    if (Math.abs(dot(toEye, axis)) < EDGE_ON) {
        const [right, up] = rotate(inverse(projection.camera.rotation), cross(axis, toEye));
        return ((to.x - from.x) * right - (to.y - from.y) * up) * DEGREES_PER_PIXEL;
    }

    const [first, now] = [from, to].map((point) => meetPlane(projection.ray(point), pivot, axis));
    if (!first || !now) {
        return undefined;
    }
    const [before, after] = [subtract(first, pivot), subtract(now, pivot)];
    return degrees(Math.atan2(dot(cross(before, after), axis), dot(before, after)));
}

export function turnAbout(grip: Grip, projection: Projection, start: Point, axis: Axis): Drag {
    return (point, snap) => {
        const dragged = angleDragged(projection, grip.pivot, grip.axes[axis], start, point);
        if (dragged === undefined) {
            return undefined;
        }

        const angle = snapped(dragged, snap.degrees || 0.1);
        const readout = `${AXIS_NAMES[axis]} ${String(Number(angle.toFixed(1)))}°`;
        return { poses: turnedBy(grip, fromAxis(grip.axes[axis], angle)), readout };
    };
}

/** Each grows along its own axes, and their places spread along the grip's. */
function scaledBy(grip: Grip, axes: readonly Axis[], wanted: number, snap: Snap): Step {
    // It is the leader's size that snaps, which for a cube is in metres.
    const size = Math.abs(poseOf(grip.leader).scale[axes[0] ?? 0]) || 1;
    const step = Math.min(snap.metres, size);
    const factor = Math.max(snapped(size * wanted, step), step, size * LEAST_FACTOR) / size;

    const poses = posesOf(grip, (node) => {
        const scale: [number, number, number] = [...poseOf(node).scale];
        let place = worldPosition(node);
        for (const axis of axes) {
            const reach = dot(subtract(place, grip.pivot), grip.axes[axis]);
            place = addScaled(place, grip.axes[axis], reach * (factor - 1));
            scale[axis] *= factor;
        }
        return { position: fromWorld(node.parent, place), scale };
    });
    return { poses, readout: `× ${String(Number(factor.toFixed(3)))}` };
}

export function scaleAlong(grip: Grip, projection: Projection, start: Point, axis: Axis): Drag {
    const reach = (point: Point) => distanceAlong(projection, point, grip.pivot, grip.axes[axis]);
    const first = reach(start);

    return (point, snap) => {
        const now = reach(point);
        return first && now !== undefined ? scaledBy(grip, [axis], now / first, snap) : undefined;
    };
}

/** Right and up make it larger. */
export function scaleEvenly(grip: Grip, start: Point): Drag {
    return (point, snap) => {
        const pixels = point.x - start.x - (point.y - start.y);
        return scaledBy(grip, AXES, 2 ** (pixels / PIXELS_TO_DOUBLE), snap);
    };
}
