import { type ComponentChild, render } from "preact";
import "./overlays.css";

/** Shows something above the page until it calls `close`, and gives what it passed to that. */
export function showOverlay<Result>(
    content: (close: (result: Result) => void) => ComponentChild,
): Promise<Result> {
    const focus = document.activeElement;
    const host = document.body.appendChild(document.createElement("div"));

    return new Promise((resolve) => {
        function close(result: Result): void {
            render(null, host);
            host.remove();
            if (focus instanceof HTMLElement) {
                focus.focus();
            }
            resolve(result);
        }
        render(content(close), host);
    });
}
