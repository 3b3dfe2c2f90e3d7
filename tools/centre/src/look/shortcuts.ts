// Keyboard shortcuts. Each lives as long as the component that binds it, and "?" lists them.

import { useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
    keys: string;
    title: string;
    run: (event: KeyboardEvent) => unknown;
}

const bound: Shortcut[] = [];

// A text field has its own use for these, as it has for every key without Ctrl or Alt.
const TEXT_KEYS = /^Ctrl\+(Shift\+)?([ACVXYZ]|Backspace|Delete|Home|End|Arrow\w+)$/;

export function boundShortcuts(): readonly Shortcut[] {
    return bound;
}

/** Spells a key as shortcuts do: "Ctrl+Alt+Shift+Z", "Delete", "Space", "F2", "?". */
export function keysOf(event: KeyboardEvent): string {
    const key = event.key === " " ? "Space" : event.key;
    const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();

    const parts = [
        (event.ctrlKey || event.metaKey) && "Ctrl",
        event.altKey && "Alt",
        event.shiftKey && !isSign && "Shift",
        key.length === 1 ? key.toUpperCase() : key,
    ];
    return parts.filter(Boolean).join("+");
}

function belongsToFocus(keys: string, focus: EventTarget | null): boolean {
    if (!(focus instanceof HTMLElement)) {
        return false;
    }
    if (focus.matches("button, a, input[type=checkbox], input[type=radio]")) {
        return keys === "Enter" || keys === "Space";
    }

    const isCommand = /^(Ctrl|Alt)\+|^(Shift\+)?F\d/.test(keys) && !TEXT_KEYS.test(keys);
    return (focus.isContentEditable || focus.matches("input, textarea, select")) && !isCommand;
}

addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) {
        return;
    }

    const keys = keysOf(event);
    const shortcut = bound.findLast((candidate) => candidate.keys === keys);
    if (shortcut && !belongsToFocus(keys, event.target)) {
        event.preventDefault();
        shortcut.run(event);
    }
});

/** The latest to bind some keys gets them. Undefined keys bind nothing. */
export function useShortcut(keys: string | undefined, title: string, run: Shortcut["run"]): void {
    const latest = useRef(run);
    latest.current = run;

    useLayoutEffect(() => {
        if (keys === undefined) {
            return undefined;
        }

        const shortcut: Shortcut = { keys, title, run: (event) => latest.current(event) };
        bound.push(shortcut);
        return () => void bound.splice(bound.indexOf(shortcut), 1);
    }, [keys, title]);
}
