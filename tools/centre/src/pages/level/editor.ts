// What the panels of the level editor, or of the unit editor, share: the file and the selection.

import { computed, effect, signal } from "@preact/signals";
import type { Document } from "../../documents/document";
import type { Schema } from "../../forms/types";
import type { Engine } from "../../link/engine";
import type { KeyPath } from "../../sjson/value";
import { latestOnly } from "../../viewport/latest";
import type { View } from "../../viewport/view";
import { EntityNode, type WrittenNode, isWritten } from "./entities/node";
import { Units } from "./entities/units";
import { preferences } from "./preferences";

export class EntityEditor {
    readonly schema = signal<Schema | undefined>(undefined);
    /** Set each time that the engine has staged the file. */
    readonly staging = signal<{ view: View } | undefined>(undefined);
    readonly units = new Units(this.schema);

    readonly root = computed(() => {
        const root = EntityNode.root(
            this.document.data.value,
            this.isUnit,
            this.units.library.value,
        );
        return root as WrittenNode;
    });

    /** Ids that name nothing are kept, so that undo brings an entity back selected. */
    readonly selectedIds = signal<readonly string[]>([]);

    /** The last is the one that the manipulator takes its axes from. */
    readonly selection = computed(() => {
        const root = this.root.value;
        return this.selectedIds.value.flatMap((id) => root.find(id) ?? []);
    });

    /** Those that have text to edit. */
    readonly writtenSelection = computed(() => {
        return this.selection.value.filter(isWritten).filter((node) => !node.isRemoved);
    });

    /** The ids of the placed units whose parts the outliner lists. */
    readonly openedUnits = signal<ReadonlySet<string>>(new Set());

    /** The ids of what is out of the way for now. No file or game learns of it. */
    readonly hiddenIds = signal<ReadonlySet<string>>(new Set());

    /** As text, since the engine stages the file afresh each time that it is told. */
    private readonly hiddenPaths = computed(() => {
        const root = this.root.value;
        const nodes = [...this.hiddenIds.value].flatMap((id) => root.find(id) ?? []);
        return JSON.stringify(nodes.filter(isWritten).map((node) => node.path));
    });

    constructor(
        readonly document: Document,
        readonly engine: Engine,
        readonly isUnit: boolean,
    ) {}

    get view(): View | undefined {
        return this.staging.peek()?.view;
    }

    select(nodes: readonly EntityNode[]): void {
        this.selectedIds.value = nodes.map((node) => node.id);
    }

    selectPaths(paths: readonly KeyPath[]): void {
        this.select(this.nodesAt(paths));
    }

    nodesAt(paths: readonly KeyPath[]): EntityNode[] {
        const root = this.root.peek();
        return paths.map((path) => root.at(path)).filter((node) => node.role !== "level");
    }

    /** As a click or a box does: with Shift or Ctrl they join the selection, or leave it. */
    choose(nodes: readonly EntityNode[], event: MouseEvent): void {
        if (!event.shiftKey && !event.ctrlKey && !event.metaKey) {
            this.select(nodes);
            return;
        }

        const selection = new Set(this.selection.peek());
        const leaves = nodes.every((node) => selection.has(node));
        nodes.forEach((node) => (leaves ? selection.delete(node) : selection.add(node)));
        this.select([...selection]);
    }

    isHidden(node: EntityNode): boolean {
        const ids = this.hiddenIds.value;
        return ids.size > 0 && [node, ...node.ancestors()].some(({ id }) => ids.has(id));
    }

    /** Hides them; or shows them, if all are hidden. */
    toggleHidden(nodes: readonly EntityNode[]): void {
        const ids = new Set(this.hiddenIds.peek());
        const shows = nodes.every(({ id }) => ids.has(id));
        nodes.forEach(({ id }) => (shows ? ids.delete(id) : ids.add(id)));
        this.hiddenIds.value = ids;
    }

    /** The selection as the engine knows it: a part of a unit stands for what it was placed by. */
    selectedPaths(): KeyPath[] {
        return this.selection.value.flatMap((node) => {
            const written = isWritten(node) ? node : node.ancestors().find(isWritten);
            return written ? [written.path] : [];
        });
    }

    /** Keeps the engine's outlines and helpers in step. Gives the function that stops that. */
    follow(): () => void {
        const { engine } = this;
        const outline = latestOnly((paths: KeyPath[]) => engine.call("editor.select", [paths]));
        const hide = latestOnly((paths: string) => engine.call("editor.hide", [JSON.parse(paths)]));
        const help = latestOnly((helpers: object) => engine.call("editor.helpers", [helpers]));

        const stops = [
            effect(() => {
                if (this.staging.value) {
                    outline(this.selectedPaths());
                }
            }),
            effect(() => {
                if (this.staging.value) {
                    hide(this.hiddenPaths.value);
                }
            }),
            effect(() => {
                const { showsGrid, metresStep, showsShapes, showsColliders } = preferences.value;
                if (this.staging.value) {
                    help({
                        grid: showsGrid,
                        grid_size: metresStep,
                        shapes: showsShapes,
                        colliders: showsColliders || this.isUnit,
                    });
                }
            }),
        ];
        return () => stops.forEach((stop) => stop());
    }
}
