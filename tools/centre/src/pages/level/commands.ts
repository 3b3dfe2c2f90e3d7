// What can be done to the selection. One list gives the menus and the keyboard's shortcuts.

import { Anchor, CopyPlus, Group, ListTree, PackageOpen, PackagePlus } from "lucide-preact";
import { CornerLeftUp, Eye, EyeOff, Pencil, Trash2 } from "lucide-preact";
import { type MenuItem, openMenu } from "../../look";
import { openFile } from "../../shell/route";
import type { Point } from "../../viewport/projection";
import type { EntityEditor } from "./editor";
import { askForName, groupSelection, makeUnit, reparent, selectAll } from "./edits/actions";
import { clipboardCommands } from "./edits/clipboard";
import { parentForNew, placeEntity } from "./edits/placing";
import { presetGroups } from "./edits/presets";
import { addSocket, duplicateEntities, ownEntities, removeEntities } from "./edits/structure";
import { type EntityNode, isWritten } from "./entities/node";
import { unitFile } from "./entities/units";

type Entries = (MenuItem | "divider")[];

function divided(groups: readonly (readonly MenuItem[])[]): Entries {
    return groups.flatMap((group, index): Entries =>
        index > 0 ? ["divider", ...group] : [...group],
    );
}

export function toggleParts(editor: EntityEditor, node: EntityNode): void {
    const opened = new Set(editor.openedUnits.peek());
    if (!opened.delete(node.id)) {
        opened.add(node.id);
    }
    editor.openedUnits.value = opened;
}

function editCommands(editor: EntityEditor, selection: readonly EntityNode[]): MenuItem[] {
    const { document } = editor;
    const [only] = selection.length === 1 ? selection.filter(isWritten) : [];
    return [
        {
            label: "Rename",
            icon: Pencil,
            shortcut: "F2",
            disabled: !only?.isOwn,
            run: () => only && askForName(editor, only),
        },
        {
            label: "Duplicate",
            icon: CopyPlus,
            shortcut: "Ctrl+D",
            disabled: !selection.some(
                (node) => node.isOwn && node.role === "entity" && node.parent,
            ),
            run: () => editor.selectPaths(duplicateEntities(document, selection)),
        },
        {
            label: "Delete",
            icon: Trash2,
            shortcut: "Delete",
            disabled: !selection.some((node) => node.parent),
            run: () => {
                removeEntities(document, selection);
                editor.select([]);
            },
        },
    ];
}

function structureCommands(editor: EntityEditor, selection: readonly EntityNode[]): MenuItem[] {
    const own = ownEntities(selection);
    const grandparent = own[0]?.parent?.parent;
    return [
        {
            label: "Group",
            icon: Group,
            shortcut: "Ctrl+G",
            disabled: own.length === 0,
            run: () => groupSelection(editor),
        },
        {
            label: "Move out of its parent",
            icon: CornerLeftUp,
            shortcut: "Ctrl+Shift+G",
            disabled: !grandparent,
            run: () => grandparent && isWritten(grandparent) && reparent(editor, own, grandparent),
        },
    ];
}

function unitCommands(editor: EntityEditor, selection: readonly EntityNode[]): MenuItem[] {
    const [only] = selection.length === 1 ? selection : [];
    const [own] = ownEntities(only ? [only] : []);
    return [
        {
            label: "Make a unit of it…",
            icon: PackagePlus,
            disabled: !own || own.unit !== "",
            run: () => own && makeUnit(editor, own),
        },
        {
            label: "Open its unit",
            icon: PackageOpen,
            disabled: !only?.unit,
            run: () => only && openFile(unitFile(only.unit)),
        },
        {
            label: "List its unit's parts",
            icon: ListTree,
            checked: only && editor.openedUnits.value.has(only.id),
            disabled: editor.isUnit || !only?.unit || !only.hasChildren,
            run: () => only && toggleParts(editor, only),
        },
    ];
}

function hidingCommands(editor: EntityEditor): MenuItem[] {
    const nodes = editor.writtenSelection.value;
    const hidden = editor.hiddenIds.value;
    return [
        {
            label: "Hide in the editor",
            icon: EyeOff,
            shortcut: "V",
            checked: nodes.length > 0 && nodes.every(({ id }) => hidden.has(id)),
            disabled: nodes.length === 0,
            run: () => editor.toggleHidden(nodes),
        },
        {
            label: "Show all",
            icon: Eye,
            shortcut: "Shift+V",
            disabled: hidden.size === 0,
            run: () => (editor.hiddenIds.value = new Set()),
        },
    ];
}

export function commandGroups(editor: EntityEditor): MenuItem[][] {
    const selection = editor.selection.value;
    return [
        editCommands(editor, selection),
        structureCommands(editor, selection),
        unitCommands(editor, selection),
        hidingCommands(editor),
        [
            { label: "Select all", shortcut: "Ctrl+A", run: () => selectAll(editor) },
            {
                label: "Select none",
                shortcut: "Escape",
                disabled: selection.length === 0,
                run: () => editor.select([]),
            },
        ],
    ];
}

export function openCommandMenu(editor: EntityEditor, event: Event): void {
    openMenu(event, divided([clipboardCommands(editor), ...commandGroups(editor)]));
}

/** `at` is where in the viewport the entity goes. */
export function openAddMenu(editor: EntityEditor, event: Event, at?: Point): void {
    const groups = presetGroups(editor.isUnit).map((presets) =>
        presets.map(({ label, icon, entity, lift }): MenuItem => {
            return { label, icon, run: () => placeEntity(editor, entity, { lift, at }) };
        }),
    );

    const socket: MenuItem = {
        label: "Socket",
        icon: Anchor,
        run: () => editor.selectPaths([addSocket(editor.document, parentForNew(editor))]),
    };
    openMenu(event, divided(editor.isUnit ? [...groups, [socket]] : groups));
}
