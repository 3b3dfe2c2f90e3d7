// Goes between the world and a viewport's CSS pixels, as the engine's camera does.

import { inverse, radians, rotate, type Quat } from "./rotations";
import { addScaled, dot, normalize, subtract, type Vec3 } from "./vectors";

export interface CameraPose {
    readonly position: Vec3;
    readonly rotation: Quat;
    readonly fov: number;
}

export interface Point {
    readonly x: number;
    readonly y: number;
}

export interface Ray {
    readonly origin: Vec3;
    readonly direction: Vec3;
}

const NEAREST = 0.01;

export class Projection {
    /** The pixels that a metre covers, a metre in front of the camera. */
    private readonly focalLength: number;

    constructor(
        readonly camera: CameraPose,
        readonly width: number,
        readonly height: number,
    ) {
        this.focalLength = height / 2 / Math.tan(radians(camera.fov) / 2);
    }

    /** Gives nothing for a point behind the camera. */
    project(point: Vec3): Point | undefined {
        const [x, y, z] = this.toView(point);
        if (-z < NEAREST) {
            return undefined;
        }

        const scale = this.focalLength / -z;
        return { x: this.width / 2 + x * scale, y: this.height / 2 - y * scale };
    }

    contains({ x, y }: Point): boolean {
        return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
    }

    ray({ x, y }: Point): Ray {
        const inView: Vec3 = [x - this.width / 2, this.height / 2 - y, -this.focalLength];
        const direction = normalize(rotate(this.camera.rotation, inView));
        return { origin: this.camera.position, direction };
    }

    metresPerPixel(point: Vec3): number {
        return -this.toView(point)[2] / this.focalLength;
    }

    private toView(point: Vec3): Vec3 {
        return rotate(inverse(this.camera.rotation), subtract(point, this.camera.position));
    }
}

/** Gives nothing if the plane is behind the ray, or is seen so nearly edge on that a pixel is miles. */
export function meetPlane(ray: Ray, point: Vec3, normal: Vec3): Vec3 | undefined {
    const slope = dot(ray.direction, normal);
    const distance = dot(subtract(point, ray.origin), normal) / slope;
    if (Math.abs(slope) < 0.005 || distance < 0) {
        return undefined;
    }

    return addScaled(ray.origin, ray.direction, distance);
}
