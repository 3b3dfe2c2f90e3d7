// Turns the mouse's buttons and wheel into moves of the camera, clicks and selection boxes.

import { signal } from "@preact/signals";
import { Flight } from "./flight";
import { followDrag, pointIn } from "./pointer";
import type { Point } from "./projection";
import type { View } from "./view";

export interface PointerActions {
    click(point: Point, event: MouseEvent): void;
    /** Without this, a drag with the left button orbits. */
    box?: ((from: Point, to: Point, event: MouseEvent) => void) | undefined;
    menu?: ((event: MouseEvent) => void) | undefined;
}

const LEFT = 0;
const RIGHT = 2;
const ORBIT_DEGREES_PER_PIXEL = 0.35;
const LOOK_DEGREES_PER_PIXEL = 0.2;
const ZOOM_PER_PIXEL = 0.0012;
const PIXELS_PER_LINE = 40;

export class Steering {
    /** The corners of the selection box that is being dragged. */
    readonly box = signal<readonly [Point, Point] | undefined>(undefined);

    private readonly flight: Flight;

    constructor(private readonly view: View) {
        this.flight = new Flight(view.camera);
    }

    press(element: HTMLElement, event: PointerEvent, actions: PointerActions): void {
        element.focus();
        if (event.button === RIGHT) {
            this.fly(element, event, actions);
        } else if (event.button === LEFT && !event.altKey && actions.box) {
            this.dragBox(element, event, actions);
        } else {
            this.orbit(element, event, actions);
        }
    }

    wheel(event: WheelEvent): void {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE);
        const factor = Math.exp(pixels * ZOOM_PER_PIXEL);
        if (this.flight.isActive) {
            this.flight.changeSpeed(1 / factor);
        } else {
            this.view.camera.zoom(factor);
        }
    }

    stop(): void {
        this.flight.stop();
    }

    private orbit(element: HTMLElement, press: PointerEvent, actions: PointerActions): void {
        const { camera } = this.view;
        followDrag(element, press, {
            move: (event, { x, y }) => {
                if (event.shiftKey) {
                    camera.pan(x / element.clientHeight, y / element.clientHeight);
                } else {
                    const turn = -ORBIT_DEGREES_PER_PIXEL;
                    camera.turnAboutTarget(y * turn, x * turn);
                }
            },
            end: (event, hasMoved) => {
                if (event && !hasMoved && press.button === LEFT) {
                    actions.click(pointIn(element, event), event);
                }
            },
        });
    }

    private fly(element: HTMLElement, press: PointerEvent, actions: PointerActions): void {
        const { camera } = this.view;
        const before = camera.orbit.peek();

        this.flight.start();
        followDrag(element, press, {
            move: (_, { x, y }) => {
                camera.turnInPlace(-y * LOOK_DEGREES_PER_PIXEL, -x * LOOK_DEGREES_PER_PIXEL);
            },
            end: (event) => {
                this.flight.stop();
                if (event && camera.orbit.peek() === before) {
                    actions.menu?.(event);
                }
            },
        });
    }

    private dragBox(element: HTMLElement, press: PointerEvent, actions: PointerActions): void {
        const from = pointIn(element, press);
        followDrag(element, press, {
            move: (event) => (this.box.value = [from, pointIn(element, event)]),
            end: (event, hasMoved) => {
                this.box.value = undefined;
                if (event && hasMoved) {
                    actions.box?.(from, pointIn(element, event), event);
                } else if (event) {
                    actions.click(from, event);
                }
            },
        });
    }
}
