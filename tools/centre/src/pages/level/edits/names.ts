// Names for new entities. One that no sibling has lets the engine follow it through every edit.

import type { EntityNode } from "../entities/node";

export class Namer {
    private readonly taken: Set<string>;
    private readonly lastNumbers = new Map<string, number>();

    constructor(parent: EntityNode) {
        this.taken = new Set(parent.children.flatMap((child) => [child.key, child.name]));
    }

    /** Gives "crate", then "crate 2". A copy of "crate 2" is "crate 3". */
    take(wanted: string): string {
        const stem = wanted.replace(/ \d+$/, "");
        let number = this.lastNumbers.get(stem) ?? 1;
        let name = wanted;
        while (this.taken.has(name)) {
            number += 1;
            name = `${stem} ${String(number)}`;
        }

        this.lastNumbers.set(stem, number);
        this.taken.add(name);
        return name;
    }
}
