// Follows one press of the pointer until it is let go, wherever the pointer goes meanwhile.

export interface DragHandlers {
    /** `gesture` is the same object throughout, so that the whole drag is one step to undo. */
    onMove(event: PointerEvent, gesture: object): void;
    onEnd?(): void;
}

export function followPress(press: PointerEvent, handlers: DragHandlers): void {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const end = () => {
        listening.abort();
        handlers.onEnd?.();
    };
    const move = (event: PointerEvent) => {
        handlers.onMove(event, press);
    };

    window.addEventListener("pointermove", move, options);
    window.addEventListener("pointerup", end, options);
    window.addEventListener("pointercancel", end, options);
}

/** Where the pointer is in an element, from 0 at its left and top to 1 at its right and bottom. */
export function shareWithin(element: Element, event: MouseEvent): { x: number; y: number } {
    const box = element.getBoundingClientRect();
    return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}
