// Reads and writes where entities are, and goes between their spaces and the world's.

import { type Change, type Value, isList, isNumbers, sameValue } from "../../../sjson/value";
import { NO_ROTATION, type Quat, combine, fromAngles } from "../../../viewport/rotations";
import { inverse, rotate, toAngles } from "../../../viewport/rotations";
import { ONE, type Vec3, ZERO, add, divideEach, mapEach } from "../../../viewport/vectors";
import { BACK, RIGHT, UP, length, multiplyEach, subtract } from "../../../viewport/vectors";
import type { EntityNode, WrittenNode } from "./node";

/** Relative to the parent. */
export interface Pose {
    readonly position: Vec3;
    readonly rotation: Quat;
    readonly scale: Vec3;
}

export const POSE_KEYS: readonly string[] = ["position", "rotation", "scale"];

export function vectorOf(value: Value | undefined, otherwise: Vec3): Vec3 {
    if (typeof value === "number") {
        return [value, value, value];
    }

    const [x, y, z] = isNumbers(value) ? value : [];
    return x === undefined || y === undefined || z === undefined ? otherwise : [x, y, z];
}

function rotationOf(value: Value | undefined): Quat {
    const [x = 0, y = 0, z = 0, w] = isNumbers(value) ? value : [];
    if (w === undefined) {
        return fromAngles([x, y, z]);
    }

    const size = Math.hypot(x, y, z, w);
    return size === 0 ? NO_ROTATION : [x / size, y / size, z / size, w / size];
}

export function poseOf({ written, inherited }: Pick<EntityNode, "written" | "inherited">): Pose {
    return {
        position: vectorOf(written.position ?? inherited.position, ZERO),
        rotation: rotationOf(written.rotation ?? inherited.rotation),
        scale: vectorOf(written.scale ?? inherited.scale, ONE),
    };
}

/** Takes a point in the space of `node` into the world. No node is the world itself. */
export function toWorld(node: EntityNode | undefined, point: Vec3): Vec3 {
    if (!node) {
        return point;
    }

    const { position, rotation, scale } = poseOf(node);
    return toWorld(node.parent, add(position, rotate(rotation, multiplyEach(scale, point))));
}

export function fromWorld(node: EntityNode | undefined, point: Vec3): Vec3 {
    if (!node) {
        return point;
    }

    const { position, rotation, scale } = poseOf(node);
    const offset = subtract(fromWorld(node.parent, point), position);
    return divideEach(rotate(inverse(rotation), offset), scale);
}

export function worldPosition(node: EntityNode): Vec3 {
    return toWorld(node, ZERO);
}

export function worldRotation(node: EntityNode | undefined): Quat {
    return node ? combine(worldRotation(node.parent), poseOf(node).rotation) : NO_ROTATION;
}

/** The pose that leaves it as it looks, below another parent. A pose cannot hold a skew. */
export function poseBelow(node: EntityNode, parent: EntityNode): Pose {
    const position = fromWorld(parent, worldPosition(node));
    const side = (axis: Vec3) => length(subtract(fromWorld(parent, toWorld(node, axis)), position));
    const signs = mapEach(poseOf(node).scale, Math.sign);

    return {
        position,
        rotation: combine(inverse(worldRotation(parent)), worldRotation(node)),
        scale: multiplyEach(signs, [side(RIGHT), side(UP), side(BACK)]),
    };
}

/** Tenths of a millimetre are finer than a mouse can place, and keep the file readable. */
export function tidy(vector: Vec3, digits = 4): Vec3 {
    return mapEach(vector, (value) => Number(value.toFixed(digits)) + 0);
}

function poseValues({ position, rotation, scale }: Pose): Record<keyof Pose, Value> {
    const [x, y, z] = tidy(scale);
    return {
        position: tidy(position),
        rotation: tidy(toAngles(rotation), 2),
        scale: x === y && y === z ? x : [x, y, z],
    };
}

/** Writes only the parts that differ, so that a move leaves the text of a rotation alone. */
export function poseChanges(node: WrittenNode, pose: Pose, isShort = false): Change[] {
    const before = poseValues(poseOf(node));
    const after = poseValues(pose);
    const keys = (["position", "rotation", "scale"] as const).filter((key) => {
        return !sameValue(before[key], after[key]) && (key !== "scale" || node.role !== "socket");
    });

    // A socket may be written as its position alone, until it is turned.
    if (isShort && keys.length > 0) {
        const { position, rotation } = after;
        return [[node.path, keys.includes("rotation") ? { position, rotation } : position]];
    }

    return keys.map((key): Change => {
        const keepsList = key === "scale" && isList(node.written.scale);
        return [[...node.path, key], keepsList ? tidy(pose.scale) : after[key]];
    });
}
