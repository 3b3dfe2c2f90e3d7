// Passes the keyboard and the mouse to a game that has no window.

import type { Engine } from "../../../link/engine";
import { pointIn } from "../../../viewport/pointer";
import { keyName } from "./keys";

const BUTTONS = ["left", "middle", "right", "back", "forward"];

/** Gives the function that ends it. */
export function passControls(element: HTMLElement, game: Engine): () => void {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const held = new Map<string, () => void>();

    // A key that the engine has no name for is no loss to the game.
    const send = (method: string, ...values: unknown[]) => {
        game.call(`inject.${method}`, values).catch(() => undefined);
    };

    function press(method: string, name: string | undefined, isDown: boolean): void {
        send(method, name, isDown);
        if (isDown) {
            held.set(`${method} ${name}`, () => send(method, name, false));
        }
    }

    /** The function keys stay the editor's, so that one of them can stop the game. */
    function key(event: KeyboardEvent): void {
        if (!/^F\d/.test(event.code)) {
            event.preventDefault();
            if (!event.repeat) {
                press("key", keyName(event.code), event.type === "keydown");
            }
        }
    }

    function move(event: MouseEvent): void {
        if (document.pointerLockElement === element) {
            send("mouse_motion", [event.movementX, event.movementY]);
        } else {
            const { x, y } = pointIn(element, event);
            send("mouse_position", [x, y]);
        }
    }

    /** As in a window, a click takes the mouse only while the player has a camera to turn. */
    async function click(event: MouseEvent): Promise<void> {
        press("mouse_button", BUTTONS[event.button], true);
        if (!document.pointerLockElement && (await game.call("player.camera")) !== null) {
            await element.requestPointerLock();
        }
    }

    function letGo(): void {
        held.forEach((release) => release());
        held.clear();
    }

    element.addEventListener("keydown", key, options);
    element.addEventListener("keyup", key, options);
    element.addEventListener("mousemove", move, options);
    element.addEventListener(
        "mousedown",
        (event) => void click(event).catch(() => undefined),
        options,
    );
    element.addEventListener(
        "mouseup",
        ({ button }) => press("mouse_button", BUTTONS[button], false),
        options,
    );
    element.addEventListener(
        "wheel",
        ({ deltaY }) => send("mouse_wheel", [0, -Math.sign(deltaY)]),
        options,
    );
    element.addEventListener("focusout", letGo, options);
    return () => listening.abort();
}
