// What can be done to a file or a folder, for the menu and the toolbar alike.

import { Clipboard, Copy, FileCode, Network, PencilLine, SquarePen, Trash2 } from "lucide-preact";
import { isBuiltIn } from "../../link/project";
import { fileName, folderName, type MenuItem } from "../../look";
import { go } from "../../shell/route";
import { deleteFiles, duplicateFile, importFiles, newFile } from "./actions";
import type { Drops } from "./dragging";
import { fileByPath, isWithin, joinPath } from "./folders";
import { kindOf } from "./kinds";
import { askToRename } from "./RenameDialog";
import { templates } from "./templates";

/** Shows a file or a folder, which may be one that has only just been made. */
export type Reveal = (path: string | undefined) => void;

export function isWritable(path: string): boolean {
    return !isBuiltIn(`${path}/`);
}

export function commandsFor(path: string, open: (path: string) => void, reveal: Reveal) {
    const isFile = fileByPath.value.has(path);
    const isFixed = path === "" || path === "project.sjson" || !isWritable(path);
    const filesInside = () => [...fileByPath.value.keys()].filter((each) => isWithin(path, each));

    return {
        open: { label: "Open", icon: SquarePen, shortcut: "Enter", run: () => open(path) },
        text: {
            label: "Open as text",
            icon: FileCode,
            disabled: !isFile,
            run: () => go("text", { path }),
        },
        graph: {
            label: "Show dependencies",
            icon: Network,
            disabled: !isFile,
            run: () => go("dependencies", { path }),
        },
        copyPath: {
            label: "Copy path",
            icon: Clipboard,
            shortcut: "Ctrl+C",
            disabled: path === "",
            run: () => navigator.clipboard.writeText(path),
        },
        rename: {
            label: "Rename or move",
            icon: PencilLine,
            shortcut: "F2",
            disabled: isFixed,
            run: () => askToRename(path).then(reveal),
        },
        duplicate: {
            label: "Duplicate",
            icon: Copy,
            shortcut: "Ctrl+D",
            disabled: !isFile,
            run: () => duplicateFile(path).then(reveal),
        },
        remove: {
            label: "Delete",
            icon: Trash2,
            shortcut: "Delete",
            disabled: isFixed,
            run: () => deleteFiles(filesInside(), isFile ? undefined : path),
        },
    } satisfies Record<string, MenuItem>;
}

export function newFileMenu(folder: string, reveal: Reveal): MenuItem[] {
    return templates.map((template) => ({
        label: template.title,
        icon: kindOf(template.ending).icon,
        run: () => newFile(isWritable(folder) ? folder : "", template).then(reveal),
    }));
}

export function dropsInto(folder: string, reveal: Reveal): Drops | undefined {
    function move(path: string): void {
        if (isWritable(path) && folderName(path) !== folder && !isWithin(path, folder)) {
            void askToRename(path, joinPath(folder, fileName(path))).then(reveal);
        }
    }

    const onFiles = (files: File[]) => void importFiles(folder, files).then(reveal);
    return isWritable(folder) ? { onPath: move, onFiles } : undefined;
}
