// The project's files as a tree of folders.

import { computed } from "@preact/signals";
import { files, isBuiltIn } from "../../link/project";
import { fileName, folderName, matchesSearch } from "../../look";

export interface Folder {
    /** "" for the project's own. */
    path: string;
    folders: Folder[];
    files: string[];
}

export const fileByPath = computed(
    () => new Map((files.value ?? []).map((file) => [file.path, file])),
);

/** Differs once the file has been written. */
export function stampOf(path: string): string {
    const file = fileByPath.value.get(path);
    return `${file?.size ?? 0}:${file?.modified ?? 0}`;
}

/** Import settings go with their file, and its tool edits them. */
function isCompanion(path: string): boolean {
    return path.endsWith(".import") && fileByPath.value.has(path.slice(0, -".import".length));
}

/** The project's own files first. */
export const shownPaths = computed(() => {
    const paths = [...fileByPath.value.keys()].filter((path) => !isCompanion(path));
    return [...paths.filter((path) => !isBuiltIn(path)), ...paths.filter(isBuiltIn)];
});

/** "core" is a folder beside the project's, and not within it. */
export const folderByPath = computed(() => {
    const folders = new Map<string, Folder>();

    function folderAt(path: string): Folder {
        let folder = folders.get(path);
        if (!folder) {
            folder = { path, folders: [], files: [] };
            folders.set(path, folder);
            if (path !== "" && path !== "core") {
                folderAt(folderName(path)).folders.push(folder);
            }
        }
        return folder;
    }

    folderAt("");
    for (const path of shownPaths.value) {
        folderAt(folderName(path)).files.push(path);
    }
    return folders;
});

export function joinPath(folder: string, name: string): string {
    return folder === "" ? name : `${folder}/${name}`;
}

export function isWithin(folder: string, path: string): boolean {
    return folder === ""
        ? !isBuiltIn(`${path}/`)
        : path === folder || path.startsWith(`${folder}/`);
}

/** A match in the file's name comes before one in its folder's. */
export function searchPaths(paths: readonly string[], search: string): readonly string[] {
    if (search.trim() === "") {
        return paths;
    }

    const named: string[] = [];
    const others: string[] = [];
    for (const path of paths.filter((each) => matchesSearch(each, search))) {
        (matchesSearch(fileName(path), search) ? named : others).push(path);
    }
    return [...named, ...others];
}
