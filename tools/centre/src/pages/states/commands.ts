// What can be done to the selection. The inspector's buttons and the graph's menu both list these.

import { ArrowDown, ArrowUp, Flag, type LucideIcon, Pencil, Play, Trash2 } from "lucide-preact";
import type { Document } from "../../documents/document";
import type { MenuItem } from "../../look";
import { remove, renameLayer, renameState, renameVariable } from "./edits";
import { type Layer, type Selection, layerPath, pathOf, transitionsPath } from "./machine";
import type { Rehearsal } from "./rehearsal";

export interface Command extends MenuItem {
    icon: LucideIcon;
}

export interface Workbench {
    document: Document;
    layer: Layer;
    rehearsal: Rehearsal;
    select: (selection: Selection | undefined) => void;
    selectLayer: (name: string) => void;
}

function renaming(
    rename: () => Promise<string | undefined>,
    then: (name: string) => void,
): Command {
    const run = () => rename().then((name) => name !== undefined && then(name));
    return { label: "Rename", icon: Pencil, shortcut: "F2", run };
}

function ofState({ document, layer, rehearsal, select }: Workbench, name: string): Command[] {
    return [
        { label: "Go to it now", icon: Play, run: () => rehearsal.go(layer.name, name) },
        {
            label: "Start in it",
            icon: Flag,
            disabled: layer.start === name,
            run: () => document.set([...layerPath(layer.name), "start"], name),
        },
        renaming(
            () => renameState(document, layer, name),
            (renamed) => select({ kind: "state", name: renamed }),
        ),
    ];
}

function ofTransition({ document, layer, select }: Workbench, index: number): Command[] {
    function moveTo(to: number): void {
        const path = pathOf(layer.name, { kind: "transition", index });
        document.move(path, transitionsPath(layer.name), to > index ? to + 1 : to);
        select({ kind: "transition", index: to });
    }

    const isLast = index === layer.transitions.length - 1;
    return [
        {
            label: "Try it sooner",
            icon: ArrowUp,
            disabled: index === 0,
            run: () => moveTo(index - 1),
        },
        { label: "Try it later", icon: ArrowDown, disabled: isLast, run: () => moveTo(index + 1) },
    ];
}

function ofKind(bench: Workbench, selection: Selection | undefined): Command[] {
    const { document, layer, select, selectLayer } = bench;
    switch (selection?.kind) {
        case "state":
            return ofState(bench, selection.name);
        case "transition":
            return ofTransition(bench, selection.index);
        case "variable":
            return [
                renaming(
                    () => renameVariable(document, selection.name),
                    (name) => select({ kind: "variable", name }),
                ),
            ];
        default:
            return [renaming(() => renameLayer(document, layer.name), selectLayer)];
    }
}

export function commandsFor(bench: Workbench, selection: Selection | undefined): Command[] {
    function run(): void {
        remove(bench.document, bench.layer, selection);
        bench.select(undefined);
    }

    // With nothing selected, a second press of the key must not take the whole layer.
    const removal: Command = selection
        ? { label: "Delete", icon: Trash2, shortcut: "Delete", run }
        : { label: "Delete the layer", icon: Trash2, run };
    return [...ofKind(bench, selection), removal];
}
