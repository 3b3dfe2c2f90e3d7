// Dragging a file or a folder of the project: to a viewport, a path field or a folder.

import type { JSX } from "preact";

const PATH_TYPE = "application/x-cirrate-path";

export function dragging(path: string): JSX.HTMLAttributes<HTMLDivElement> {
    return {
        draggable: true,
        onDragStart: (event) => event.dataTransfer?.setData(PATH_TYPE, path),
    };
}

export interface Drops {
    onPath: (path: string) => void;
    /** Files from outside the browser. */
    onFiles: (files: File[]) => void;
}

/** The element has the attribute `data-dropping` while something that it takes is over it. */
export function dropping({ onPath, onFiles }: Drops): JSX.HTMLAttributes<HTMLDivElement> {
    return {
        onDragOver(event) {
            const types = event.dataTransfer?.types ?? [];
            if (types.includes(PATH_TYPE) || types.includes("Files")) {
                event.preventDefault();
                event.stopPropagation();
                event.currentTarget.toggleAttribute("data-dropping", true);
            }
        },
        onDragLeave: (event) => event.currentTarget.removeAttribute("data-dropping"),
        onDrop(event) {
            event.preventDefault();
            event.stopPropagation();
            event.currentTarget.removeAttribute("data-dropping");

            const path = event.dataTransfer?.getData(PATH_TYPE);
            if (path) {
                onPath(path);
            } else {
                onFiles([...(event.dataTransfer?.files ?? [])]);
            }
        },
    };
}
