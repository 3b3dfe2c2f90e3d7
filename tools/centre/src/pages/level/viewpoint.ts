// Each level finds the editor's camera where it was left.

import { project } from "../../link/project";
import type { Orbit } from "../../viewport/camera";
import { toAngles } from "../../viewport/rotations";
import { levelCamera } from "./camera";
import type { EntityNode } from "./entities/node";
import { worldPosition, worldRotation } from "./entities/poses";

const OVERVIEW: Orbit = { target: [0, 0, 0], distance: 14, pitch: -28, yaw: 30 };

/** From any nearer, the lines of the camera's own shape would cross the picture. */
const CAMERA_SHAPE_METRES = 1;

function storageKey(path: string): string {
    return `level-camera:${project.peek()?.root}/${path}`;
}

/** The first time, it looks through the level's own camera. With none, the viewport frames all. */
export function placeCamera(path: string, root: EntityNode): void {
    const stored = localStorage.getItem(storageKey(path));
    const isOwnCamera = (node: EntityNode) =>
        node.has("camera") && node.written.position !== undefined;
    const own = root.children.find(isOwnCamera);

    levelCamera.set(stored ? (JSON.parse(stored) as Orbit) : OVERVIEW);
    levelCamera.placedFor = stored || own || !root.hasChildren ? path : undefined;
    if (own && !stored) {
        const [pitch, yaw] = toAngles(worldRotation(own));
        levelCamera.set({ pitch, yaw, distance: 8 });
        levelCamera.standAt(worldPosition(own));
        levelCamera.move([0, 0, -CAMERA_SHAPE_METRES]);
    }
}

export function rememberCamera(path: string): void {
    if (levelCamera.placedFor === path) {
        localStorage.setItem(storageKey(path), JSON.stringify(levelCamera.orbit.peek()));
    }
}
