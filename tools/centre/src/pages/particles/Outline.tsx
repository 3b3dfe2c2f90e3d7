// An effect's systems, each with its stack of controllers, to select, reorder, copy and remove.

import { CircleAlert, Copy, Layers, Pencil, Plus, Trash2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Document } from "../../documents/document";
import { isError } from "../../documents/problems";
import { labelOf } from "../../forms/schema";
import { Button, type DropPlace, Panel, Tree, openMenu } from "../../look";
import { type KeyPath, startsWith } from "../../sjson/value";
import { addSystem, duplicateSystem, kindOf, renameSystem, stackOf, stackPath } from "./effect";
import { stageOf, summaryOf, systemNames, systemPath } from "./effect";

/** A system, or with `index` one of its controllers. */
export interface Part {
    system: string;
    index?: number;
}

interface OutlineProps {
    document: Document;
    selected: Part | undefined;
    onSelect: (part: Part) => void;
}

function pathOf({ system, index }: Part): KeyPath {
    return index === undefined ? systemPath(system) : [...stackPath(system), index];
}

function keyOf(part: Part): string {
    return JSON.stringify(pathOf(part));
}

function PartLabel({ document, part }: { document: Document; part: Part }) {
    const path = pathOf(part);
    const value = document.get(path);
    const isSystem = part.index === undefined;
    const Icon = isSystem ? Layers : stageOf(kindOf(value)).icon;
    const error = document.problems.value.find(
        (problem) => isError(problem) && problem.keyPath && startsWith(problem.keyPath, path),
    );

    return (
        <>
            <Icon class="dim" />
            {isSystem ? <strong>{part.system}</strong> : <span>{labelOf(kindOf(value))}</span>}
            <span class="faint clip fill">{isSystem ? "" : summaryOf(value)}</span>
            {error && <CircleAlert class="error" aria-label={error.message} />}
        </>
    );
}

export function Outline({ document, selected, onSelect }: OutlineProps) {
    const roots = useMemo(
        () => systemNames(document).map((system): Part => ({ system })),
        [document.data.value],
    );

    function selectSystem(system: string | undefined): void {
        if (system !== undefined) {
            onSelect({ system });
        }
    }

    function duplicate(part: Part): void {
        if (part.index === undefined) {
            selectSystem(duplicateSystem(document, part.system));
        } else {
            document.duplicate(pathOf(part));
            onSelect({ ...part, index: part.index + 1 });
        }
    }

    function rename({ system }: Part): Promise<void> {
        return renameSystem(document, system).then(selectSystem);
    }

    function move([part]: Part[], target: Part, place: DropPlace): void {
        if (part?.index === undefined) {
            return;
        }

        const last = stackOf(document, target.system).length;
        const index = target.index === undefined ? last : target.index + Number(place !== "before");
        document.move(pathOf(part), stackPath(target.system), index);

        const closesUp = target.system === part.system && part.index < index;
        onSelect({ system: target.system, index: index - Number(closesUp) });
    }

    function showMenu(part: Part, event: MouseEvent): void {
        const disabled = part.index !== undefined;
        openMenu(event, [
            { label: "Rename", icon: Pencil, shortcut: "F2", disabled, run: () => rename(part) },
            { label: "Duplicate", icon: Copy, shortcut: "Ctrl+D", run: () => duplicate(part) },
            {
                label: "Delete",
                icon: Trash2,
                shortcut: "Delete",
                run: () => document.remove(pathOf(part)),
            },
        ]);
    }

    const withSelected = (act: (part: Part) => unknown) => () => selected && act(selected);
    const isLocked = document.readOnly || !selected;
    const actions = (
        <>
            <Button
                icon={Plus}
                title="Add a system"
                disabled={document.readOnly}
                onClick={() => addSystem(document).then(selectSystem)}
            />
            <Button
                icon={Pencil}
                title="Rename the system"
                shortcut="F2"
                disabled={isLocked}
                onClick={withSelected(rename)}
            />
            <Button
                icon={Copy}
                title="Duplicate"
                shortcut="Ctrl+D"
                disabled={isLocked}
                onClick={withSelected(duplicate)}
            />
            <Button
                icon={Trash2}
                title="Delete"
                shortcut="Delete"
                disabled={isLocked}
                onClick={withSelected((part) => document.remove(pathOf(part)))}
            />
        </>
    );

    return (
        <Panel title="Systems" actions={actions}>
            <Tree
                label="Systems"
                roots={roots}
                childrenOf={({ system, index }) =>
                    index === undefined
                        ? stackOf(document, system).map((_, at) => ({ system, index: at }))
                        : []
                }
                keyOf={keyOf}
                selected={selected ? [keyOf(selected)] : []}
                onSelect={(parts) => parts.slice(-1).forEach(onSelect)}
                onMenu={showMenu}
                onMove={move}
            >
                {(part) => <PartLabel document={document} part={part} />}
            </Tree>
        </Panel>
    );
}
