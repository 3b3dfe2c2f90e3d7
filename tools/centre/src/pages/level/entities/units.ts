// The units that a file uses, read as documents so that their unsaved edits show too.

import { type ReadonlySignal, computed, signal } from "@preact/signals";
import type { Document } from "../../../documents/document";
import { openDocument } from "../../../documents/documents";
import type { Schema } from "../../../forms/types";
import type { ValueObject } from "../../../sjson/value";
import { EntityNode } from "./node";
import { type Library, resolve } from "./overrides";

export function unitFile(path: string): string {
    return path.startsWith("core/") && !path.includes(".") ? `${path}.unit` : path;
}

function libraryOf(
    sources: ReadonlyMap<string, ValueObject>,
    schema: Schema | undefined,
    ask: (path: string) => void,
): Library {
    const resolved = new Map<string, ValueObject | undefined>();

    function findUnit(name: string): ValueObject | undefined {
        if (!resolved.has(name)) {
            // So a unit that contains itself finds nothing there. The compiler reports it.
            resolved.set(name, undefined);
            const source = sources.get(unitFile(name));
            resolved.set(name, source && resolve(source, undefined, library));
            ask(unitFile(name));
        }
        return resolved.get(name);
    }

    const library: Library = { findUnit, shorthandOf: (key) => schema?.components[key]?.shorthand };
    return library;
}

export class Units {
    private readonly documents = signal<readonly Document[]>([]);
    private readonly asked = new Set<string>();
    private readonly waiting: string[] = [];
    private opening: Promise<void> = Promise.resolve();

    /** A new one whenever a unit that was asked for has been read or edited. */
    readonly library = computed(() => {
        const sources = new Map(this.documents.value.map((unit) => [unit.path, unit.data.value]));
        return libraryOf(sources, this.schema.value, (path) => this.ask(path));
    });

    constructor(private readonly schema: ReadonlySignal<Schema | undefined>) {}

    /** An entity that is in no file yet, once all the units that it is made of have been read. */
    async draft(entity: ValueObject): Promise<EntityNode> {
        for (;;) {
            const library = this.library.peek();
            const node = EntityNode.root(entity, true, library);
            await this.opening;
            if (library === this.library.peek()) {
                return node;
            }
        }
    }

    private ask(path: string): void {
        if (path.endsWith(".unit") && !this.asked.has(path)) {
            this.asked.add(path);
            if (this.waiting.push(path) === 1) {
                this.opening = this.opening.then(() => this.openWaiting());
            }
        }
    }

    /** Those asked for together arrive together, since each new library makes a new tree. */
    private async openWaiting(): Promise<void> {
        const opened = await Promise.all(this.waiting.splice(0).map((path) => openDocument(path)));
        this.documents.value = [...this.documents.peek(), ...opened];
    }
}
