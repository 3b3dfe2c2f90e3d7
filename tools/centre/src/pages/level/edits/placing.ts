// Finds the place in the world that a point of the viewport means, and puts things there.

import type { Schema } from "../../../forms/types";
import { endsWithAny } from "../../../link/project";
import { toast } from "../../../look";
import type { ValueObject } from "../../../sjson/value";
import { type Point, meetPlane } from "../../../viewport/projection";
import { type Bounds, UP, type Vec3, ZERO, addScaled } from "../../../viewport/vectors";
import { dot, length, subtract } from "../../../viewport/vectors";
import type { Hit, View } from "../../../viewport/view";
import type { EntityEditor } from "../editor";
import { stemOf } from "../entities/kinds";
import { type EntityNode, type WrittenNode, isWritten, topmost } from "../entities/node";
import { fromWorld, tidy, toWorld, worldPosition } from "../entities/poses";
import { isSolid } from "../manipulator/boxes";
import { AXES, type Drag, type Grip, movedBy, snapped } from "../manipulator/drags";
import { preferences } from "../preferences";
import { fieldChanges } from "./components";
import { addEntities } from "./structure";

export interface Spot {
    readonly position: Vec3;
    readonly normal: Vec3;
    /** What is there, if it is not the empty ground or the air. */
    readonly hit?: Hit;
}

/** Ground farther off than this many times the camera's target is not what was meant. */
const FARTHEST_GROUND = 6;

/** A surface faces along an axis if its normal has this much of it. */
const FACING = 0.05;

/** The components that a file can be placed as, and the field that names it. */
const PLACED_AS = [
    ["mesh", "model"],
    ["effect", "file"],
    ["sound", "file"],
    ["prop", "kind"],
    ["environment", "file"],
] as const;

/** Those that a file sets on the entity that it is dropped on. */
const APPLIED_AS = [
    ["mesh", "material"],
    ["script", "class"],
    ["cplus", "script"],
    ["collider", "material"],
] as const;

/** By default, the middle of the picture. */
export async function spotAt(view: View, at?: Point, pastSelection = false): Promise<Spot> {
    const { width, height } = view.size.peek();
    const point = at ?? { x: width / 2, y: height / 2 };
    const hit = await view.pick(point, pastSelection);
    if (hit) {
        return { position: hit.position, normal: hit.normal, hit };
    }

    const ray = view.projection.peek().ray(point);
    const { distance } = view.camera.orbit.peek();
    const ground = meetPlane(ray, ZERO, UP);
    const isNear = ground && length(subtract(ground, ray.origin)) < distance * FARTHEST_GROUND;
    return {
        position: isNear ? ground : addScaled(ray.origin, ray.direction, distance),
        normal: UP,
    };
}

/** Snaps along the surface, but never into it or off it. */
function snappedOn({ position, normal }: Spot, step: number): Vec3 {
    const along = (axis: 0 | 1 | 2) =>
        Math.abs(normal[axis]) < FACING ? snapped(position[axis], step) : position[axis];
    return [along(0), along(1), along(2)];
}

/** How far a box reaches from `origin` against `normal`. */
function depthBehind(bounds: Bounds, origin: Vec3, normal: Vec3): number {
    const corner = AXES.map((axis) => (normal[axis] > 0 ? bounds.min : bounds.max)[axis]);
    const [x = 0, y = 0, z = 0] = corner;
    return dot(subtract(origin, [x, y, z]), normal);
}

/** Those that a manipulator can move. */
export function movable(nodes: readonly EntityNode[]): WrittenNode[] {
    return topmost(nodes.filter(isWritten).filter((node) => !node.isRemoved));
}

/** Slides the selection over whatever is under the pointer, resting on it. */
export function slideOverSurfaces(editor: EntityEditor, view: View, grip: Grip): Drag {
    const paths = grip.nodes.map((node) => node.path);
    const measured = editor.engine.call<Bounds | null>("editor.bounds", [paths]);

    return async (point, snap) => {
        const [bounds, spot] = await Promise.all([measured, spotAt(view, point, true)]);
        const depth = bounds ? depthBehind(bounds, grip.pivot, spot.normal) : 0;
        const place = addScaled(snappedOn(spot, snap.metres), spot.normal, depth);
        return movedBy(grip, subtract(place, grip.pivot));
    };
}

/** In a unit, things go below what is selected, so that they move with it. */
export function parentForNew(editor: EntityEditor): WrittenNode {
    const [selected] = movable(editor.selection.peek());
    return editor.isUnit && selected?.role === "entity" ? selected : editor.root.peek();
}

/** How far the built-in solids at and below it reach under the origin. Each fills a unit cube. */
function depthOfSolids(node: EntityNode): number {
    const height = (local: Vec3) => toWorld(node, local)[1];
    const middle = height(ZERO);
    const rises = [height([1, 0, 0]), height(UP), height([0, 0, 1])].map((y) => y - middle);
    const own = isSolid(node) ? rises.reduce((sum, y) => sum + Math.abs(y) / 2, -middle) : 0;
    const parts = node.children.filter((child) => !child.isRemoved);
    return Math.max(0, own, ...parts.map(depthOfSolids));
}

export interface Placing {
    /** The metres from the surface. Default: what has its built-in solids rest on it. */
    readonly lift?: number | undefined;
    /** Default: the middle of the picture, or in a unit the parent's origin. */
    readonly at?: Point | undefined;
}

export async function placeEntity(
    editor: EntityEditor,
    entity: ValueObject,
    { lift, at }: Placing,
): Promise<void> {
    const { view } = editor;
    const spot = view && (at || !editor.isUnit) ? await spotAt(view, at) : undefined;
    const draft = await editor.units.draft(entity);
    const parent = at ? editor.root.peek() : parentForNew(editor);

    const resting = depthOfSolids(draft);
    const { snaps, metresStep } = preferences.peek();
    const place = spot
        ? addScaled(snappedOn(spot, snaps ? metresStep : 0), spot.normal, lift ?? resting)
        : worldPosition(parent);

    const { name = "", unit, ...rest } = entity;
    const position = tidy(fromWorld(parent, place));
    const placed = { name, ...(unit === undefined ? {} : { unit }), position, ...rest };
    editor.selectPaths(addEntities(editor.document, parent, [placed]));
}

function roleOf<Role extends readonly [string, string]>(
    roles: readonly Role[],
    path: string,
    schema: Schema | undefined,
): Role | undefined {
    return roles.find(([component, key]) => {
        const field = schema?.components[component]?.fields?.find(({ name }) => name === key);
        return endsWithAny(path, field?.type.extensions ?? []);
    });
}

async function applyFile(editor: EntityEditor, component: string, fields: ValueObject, at?: Point) {
    const keys = at && (await editor.view?.pick(at))?.keys;
    const nodes = at ? editor.nodesAt(keys ? [keys] : []) : editor.selection.peek();
    const isMaterial = "material" in fields;
    const takers = nodes.filter(isWritten).filter((node) => !isMaterial || node.has(component));
    if (takers.length === 0) {
        const taker = isMaterial ? `an entity with a ${component} of its own` : "an entity";
        toast(`Drop it on ${taker}, or select one first.`, "warning");
        return;
    }

    editor.document.setAll(takers.flatMap((node) => fieldChanges(node, component, fields)));
    editor.select(takers);
}

/** A unit or a model becomes an entity; a material or a script goes onto one. */
export async function placeFile(editor: EntityEditor, file: string, at?: Point): Promise<void> {
    const path = file.replace(/^(core\/models\/\w+)\.shape$/, "$1");
    const name = stemOf(file);
    const placedAs = roleOf(PLACED_AS, file, editor.schema.peek());
    const appliedAs = roleOf(APPLIED_AS, file, editor.schema.peek());

    if (endsWithAny(file, [".unit", ".map"])) {
        await placeEntity(editor, { name, unit: path }, { at });
    } else if (appliedAs) {
        await applyFile(editor, appliedAs[0], { [appliedAs[1]]: path }, at);
    } else if (placedAs) {
        await placeEntity(editor, { name, [placedAs[0]]: { [placedAs[1]]: path } }, { at });
    } else {
        toast(`${file} cannot be placed. Units, models, effects and sounds can.`, "warning");
    }
}
