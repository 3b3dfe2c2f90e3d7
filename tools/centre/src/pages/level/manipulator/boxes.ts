// Resizing by the faces of a box: a collider's or a trigger's, or that of a built-in solid.

import type { Schema } from "../../../forms/types";
import { sameValue } from "../../../sjson/value";
import type { Point, Projection } from "../../../viewport/projection";
import { ONE, type Vec3, ZERO, addScaled, length } from "../../../viewport/vectors";
import { multiplyEach, normalize, subtract } from "../../../viewport/vectors";
import { fieldChanges } from "../edits/components";
import type { EntityNode, WrittenNode } from "../entities/node";
import { textOf } from "../entities/overrides";
import { fromWorld, poseOf, tidy, toWorld, vectorOf } from "../entities/poses";
import { AXIS_NAMES, type Axis, type Drag, type Step, UNIT_AXES } from "./drags";
import { distanceAlong, snapped } from "./drags";

/** In its entity's space. */
export interface Box {
    readonly size: Vec3;
    readonly offset: Vec3;
}

export interface EntityBox extends Box {
    readonly node: WrittenNode;
    /** Whose `size` and `offset` it is. With none, it is the entity's own scale and position. */
    readonly component?: string;
}

const SOLIDS = /^core\/models\/(cube|sphere|cylinder|cone)(\.shape)?$/;

/** Their `size` multiplies a model's own, so it says nothing of where their faces are. */
const COOKED_SHAPES = ["convex", "mesh", "height_field"];

/** Its `offset` is where it looks from. */
const NOT_A_BOX = "reflection_probe";

const LEAST_METRES = 0.01;

/** Whether it draws a built-in model that fills the unit cube. */
export function isSolid(node: EntityNode): boolean {
    return SOLIDS.test(textOf(node.fields("mesh").model));
}

function shapeBox(node: WrittenNode, component: string, schema: Schema): EntityBox | undefined {
    const field = (key: string) =>
        schema.components[component]?.fields?.find(({ name }) => name === key);
    const { shape, model, size, offset } = node.fields(component);
    const isCooked = COOKED_SHAPES.includes(textOf(shape)) || model !== undefined;
    if (
        field("size")?.type.count !== 3 ||
        !field("offset") ||
        isCooked ||
        component === NOT_A_BOX
    ) {
        return undefined;
    }

    const usualSize = vectorOf(field("size")?.default, ONE);
    return { node, component, size: vectorOf(size, usualSize), offset: vectorOf(offset, ZERO) };
}

export function hasBox(node: WrittenNode, component: string, schema: Schema): boolean {
    return shapeBox(node, component, schema) !== undefined;
}

/** A solid whose collider is just its own cube is resized whole, and the collider follows. */
export function boxOf(node: WrittenNode, schema: Schema): EntityBox | undefined {
    const [shape] = node.components.flatMap((component) => shapeBox(node, component, schema) ?? []);
    const isOwnCube = !shape || (sameValue(shape.size, ONE) && sameValue(shape.offset, ZERO));
    return isSolid(node) && isOwnCube ? { node, size: ONE, offset: ZERO } : shape;
}

/** `place` runs from -1 to 1 across the box. */
export function pointOfBox(node: EntityNode, box: Box, place: Vec3): Vec3 {
    return toWorld(node, addScaled(box.offset, multiplyEach(box.size, place), 0.5));
}

function stepTo(whole: EntityBox, box: Box): Pick<Step, "poses" | "changes"> {
    const { node, component } = whole;
    if (component === undefined) {
        const pose = poseOf(node);
        const position = fromWorld(node.parent, toWorld(node, box.offset));
        const scale = multiplyEach(pose.scale, box.size);
        return { poses: new Map([[node, { ...pose, position, scale }]]) };
    }

    const fields = { size: tidy(box.size), offset: tidy(box.offset) };
    return { poses: new Map(), changes: fieldChanges(node, component, fields) };
}

/** The opposite face stays where it is. */
export function dragFace(
    box: EntityBox,
    projection: Projection,
    start: Point,
    face: { axis: Axis; side: number },
): Drag {
    const outwards = addScaled(ZERO, UNIT_AXES[face.axis], face.side);
    const origin = pointOfBox(box.node, box, outwards);
    const span = subtract(origin, pointOfBox(box.node, box, subtract(ZERO, outwards)));
    const reach = (point: Point) => distanceAlong(projection, point, origin, normalize(span));
    const first = reach(start);

    return (point, snap) => {
        const now = reach(point);
        if (first === undefined || now === undefined) {
            return undefined;
        }

        const least = Math.min(snap.metres || LEAST_METRES, length(span));
        const metres = Math.max(snapped(length(span) + now - first, snap.metres), least);
        const growth = box.size[face.axis] * (metres / length(span) - 1);
        const resized = {
            size: addScaled(box.size, UNIT_AXES[face.axis], growth),
            offset: addScaled(box.offset, outwards, growth / 2),
        };
        const readout = `${AXIS_NAMES[face.axis]} ${String(Number(metres.toFixed(3)))} m`;
        return { ...stepTo(box, resized), box: resized, readout };
    };
}
