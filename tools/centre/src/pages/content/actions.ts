// Making, copying and deleting files. Each asks the user first, and gives the new path if any.

import { hub } from "../../link/hub";
import { fileUrl, isBuiltIn, putFile } from "../../link/project";
import { messageOf } from "../../link/rpc";
import { askText, confirmAction, counted, fileName, toast } from "../../look";
import { graph } from "../dependencies/graph";
import { fileByPath, folderByPath, joinPath } from "./folders";
import type { Template } from "./templates";

const MOST_NAMED = 3;

function endingOf(path: string): string {
    return /\.[^./]+$/.exec(path)?.[0] ?? "";
}

function withEnding(path: string, ending: string): string {
    return path.toLowerCase().endsWith(ending.toLowerCase()) ? path : path + ending;
}

function problemWithNewPath(path: string): string | undefined {
    if (/[?|"\\]/.test(path)) {
        return 'A path cannot hold ?, |, " or \\.';
    }
    if (/(^|\/)[./]/.test(path)) {
        return "Start from the project's folder, and start no name with a dot.";
    }
    if (isBuiltIn(path)) {
        return "core/ is for the built-in files.";
    }
    const exists = fileByPath.value.has(path) || folderByPath.value.has(path);
    return exists ? `${path} exists already.` : undefined;
}

/** The path, or else the first free one with a number after its name. */
function freePath(path: string): string {
    const ending = endingOf(path);
    const stem = path.slice(0, path.length - ending.length);
    let free = path;
    for (let number = 2; fileByPath.value.has(free); number++) {
        free = `${stem}_${number}${ending}`;
    }
    return free;
}

/** What is typed gets the ending of `suggested`, if it lacks that. */
export async function askForNewPath(title: string, suggested: string): Promise<string | undefined> {
    const ending = endingOf(suggested);
    const typed = await askText({
        title,
        action: "Create",
        label: "Its path. Folders are made as needed.",
        value: freePath(suggested),
        check: (text) => problemWithNewPath(withEnding(text, ending)),
    });
    return typed === undefined ? undefined : withEnding(typed, ending);
}

async function copyFile(from: string, to: string): Promise<void> {
    const response = await fetch(fileUrl(from));
    if (!response.ok) {
        throw new Error(`${from} cannot be read: ${await response.text()}`);
    }
    await putFile(to, await response.blob());
}

function complain(error: unknown): undefined {
    toast(messageOf(error), "error");
    return undefined;
}

export async function newFile(
    folder: string,
    template: Template,
    stem = "new",
): Promise<string | undefined> {
    const title = `New ${template.title.replace(/^(?!Lua)./, (first) => first.toLowerCase())}`;
    const path = await askForNewPath(title, joinPath(folder, stem + template.ending));
    if (path !== undefined) {
        await hub.call("files.write", { path, text: template.text, version: null });
    }
    return path;
}

/** A built-in file is copied into the project. */
export async function duplicateFile(from: string): Promise<string | undefined> {
    const suggested = isBuiltIn(from) ? from.slice("core/".length) : from;
    const path = await askForNewPath(`Copy ${fileName(from)}`, suggested);
    if (path === undefined) {
        return undefined;
    }

    const endings = ["", ".import"].filter((ending) => fileByPath.value.has(from + ending));
    const copying = Promise.all(endings.map((ending) => copyFile(from + ending, path + ending)));
    return copying.then(() => path, complain);
}

async function importFile(path: string, file: File): Promise<void> {
    // Read first, since what is dropped may be the very file that it replaces.
    const bytes = new Blob([await file.arrayBuffer()]);
    if (fileByPath.value.has(path)) {
        await hub.call("files.remove", { path });
    }
    await putFile(path, bytes);
}

/** Copies files from outside the project into one of its folders. */
export async function importFiles(folder: string, files: File[]): Promise<string | undefined> {
    let last: string | undefined;
    for (const file of files) {
        const path = joinPath(folder, file.name);
        const replace = { title: "Replace a file", action: "Replace", danger: true };
        const problem = fileByPath.value.has(path) ? undefined : problemWithNewPath(path);
        if (problem !== undefined) {
            toast(`${file.name}: ${problem}`, "error");
        } else if (
            !fileByPath.value.has(path) ||
            (await confirmAction({
                ...replace,
                text: `${path} exists already, and will be moved to .cirrate/trash.`,
            }))
        ) {
            last = await importFile(path, file).then(() => path, complain);
        }
    }
    return last;
}

function listed(paths: readonly string[]): string {
    const rest = paths.length - MOST_NAMED;
    return paths.slice(0, MOST_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Their import settings go too, as does `folder`, if they are all that it holds. */
export async function deleteFiles(paths: readonly string[], folder?: string): Promise<void> {
    const doomed = new Set(paths.flatMap((path) => [path, `${path}.import`]));
    const users = paths.flatMap((path) => graph.peek()?.files.get(path)?.users ?? []);
    const left = [...new Set(users.map((user) => user.path))].filter((path) => !doomed.has(path));

    const warning = left.length === 0 ? "" : ` That breaks ${listed(left)}.`;
    const isConfirmed = await confirmAction({
        title: `Delete ${counted(paths.length, "file")}`,
        text: `${folder ?? listed(paths)} will be moved to .cirrate/trash.${warning}`,
        action: "Delete",
        danger: true,
    });

    const present = [...doomed].filter((path) => fileByPath.value.has(path));
    const removed = folder === undefined ? present : [folder];
    for (const path of isConfirmed ? removed : []) {
        await hub.call("files.remove", { path });
    }
}
