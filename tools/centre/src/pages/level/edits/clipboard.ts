// Cut, copy and paste. Entities travel as the text that a file has for them, so they go to and from
// other levels, units and text editors alike.

import { ClipboardPaste, Copy, Scissors } from "lucide-preact";
import { type MenuItem, toast } from "../../../look";
import { parse } from "../../../sjson/parse";
import { print } from "../../../sjson/print";
import { type ValueObject, isObject, valueAt } from "../../../sjson/value";
import type { EntityEditor } from "../editor";
import { listOf } from "../entities/overrides";
import { poseBelow, poseChanges } from "../entities/poses";
import { addEntities, ownEntities, removeEntities } from "./structure";

function isForText(event: ClipboardEvent): boolean {
    const field = "input, textarea, [contenteditable], dialog";
    const isInField = event.target instanceof Element && event.target.closest(field) !== null;
    return isInField || (event.type !== "paste" && getSelection()?.isCollapsed === false);
}

/** Each has the pose that leaves it where it is, when it is pasted with no parent. */
function selectionText(editor: EntityEditor): string {
    const texts = ownEntities(editor.selection.peek()).map((node) => {
        const changes = poseChanges(node, poseBelow(node, editor.root.peek()));
        const pose = changes.map(([path, value]) => [path.at(-1), value]);
        return print({ ...node.written, ...(Object.fromEntries(pose) as ValueObject) });
    });
    return texts.join("\n");
}

function entitiesIn(text: string): ValueObject[] {
    const parsed = parse(`entities = [\n${text}\n]`);
    const items = parsed.ok ? listOf(valueAt(parsed.tree.value, ["entities"])) : [];
    return items.every(isObject) ? [...items] : [];
}

function removeSelection(editor: EntityEditor): void {
    removeEntities(editor.document, ownEntities(editor.selection.peek()));
    editor.select([]);
}

function pasteText(editor: EntityEditor, text: string): void {
    const entities = entitiesIn(text);
    if (entities.length === 0) {
        toast("The clipboard holds no entities. Each must be in { }.", "warning");
    } else {
        editor.selectPaths(addEntities(editor.document, editor.root.peek(), entities));
    }
}

/** For a menu. The keys come as the browser's own events, which need no permission. */
export function clipboardCommands(editor: EntityEditor): MenuItem[] {
    const disabled = ownEntities(editor.selection.peek()).length === 0;
    const refused = () =>
        toast("The browser keeps the clipboard from menus. Use the keys.", "warning");
    const write = () => navigator.clipboard.writeText(selectionText(editor));

    const cut = () => write().then(() => removeSelection(editor), refused);
    const copy = () => write().catch(refused);
    const paste = () =>
        navigator.clipboard.readText().then((text) => pasteText(editor, text), refused);
    return [
        { label: "Cut", icon: Scissors, shortcut: "Ctrl+X", disabled, run: cut },
        { label: "Copy", icon: Copy, shortcut: "Ctrl+C", disabled, run: copy },
        { label: "Paste", icon: ClipboardPaste, shortcut: "Ctrl+V", run: paste },
    ];
}

/** Gives the function that ends it. */
export function followClipboard(editor: EntityEditor): () => void {
    function copy(event: ClipboardEvent): void {
        const text = isForText(event) ? "" : selectionText(editor);
        if (text === "") {
            return;
        }

        event.preventDefault();
        event.clipboardData?.setData("text/plain", text);
        if (event.type === "cut") {
            removeSelection(editor);
        }
    }

    function paste(event: ClipboardEvent): void {
        if (!isForText(event)) {
            pasteText(editor, event.clipboardData?.getData("text/plain") ?? "");
        }
    }

    const listening = new AbortController();
    const options = { signal: listening.signal };
    window.addEventListener("copy", copy, options);
    window.addEventListener("cut", copy, options);
    window.addEventListener("paste", paste, options);
    return () => listening.abort();
}
