// Follows a pointer from its press to its release, wherever it goes meanwhile.

import type { Point } from "./projection";

export interface DragHandlers {
    /** Not called until the pointer has gone farther than a shaky click would. */
    move(event: PointerEvent, change: Point): void;
    /** `event` is undefined if the drag was given up, as Escape does. */
    end?(event: PointerEvent | undefined, hasMoved: boolean): void;
}

const CLICK_SLACK = 3;

export function pointIn(element: Element, event: MouseEvent): Point {
    const box = element.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
}

export function followDrag(
    element: HTMLElement,
    press: PointerEvent,
    handlers: DragHandlers,
): void {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let last = press;
    let hasMoved = false;

    function move(event: PointerEvent): void {
        const change = { x: event.clientX - last.clientX, y: event.clientY - last.clientY };
        hasMoved ||= Math.hypot(change.x, change.y) > CLICK_SLACK;
        if (hasMoved) {
            last = event;
            handlers.move(event, change);
        }
    }

    function end(event: PointerEvent | undefined): void {
        listening.abort();
        handlers.end?.(event, hasMoved);
    }

    function giveUpOnEscape(event: KeyboardEvent): void {
        if (event.key === "Escape") {
            event.preventDefault();
            end(undefined);
        }
    }

    element.setPointerCapture(press.pointerId);
    element.addEventListener("pointermove", move, options);
    element.addEventListener("pointerup", end, options);
    element.addEventListener("pointercancel", () => end(undefined), options);
    window.addEventListener("keydown", giveUpOnEscape, options);
}
