// A level or a unit as a tree of entities, with those that its units bring.
//
// A tree never changes: each edit makes a new one. That is cheap, since a node works out nothing,
// not even its children, until it is asked.

import { type KeyPath, type ValueObject, isObject } from "../../../sjson/value";
import { type Library, baseOf, isComponent, keyOf, listOf, mergeKeys } from "./overrides";
import { objectOf, overriddenIndex, socketFields, textOf } from "./overrides";

type Role = "level" | "entity" | "socket";

interface Source {
    readonly role: Role;
    readonly key: string;
    /** Where it is in the file. Undefined if only a unit has it. */
    readonly path?: KeyPath | undefined;
    readonly written?: ValueObject | undefined;
    /** What the unit of an entity above it says of it. */
    readonly fromAbove?: ValueObject | undefined;
}

const NOTHING: ValueObject = {};

/** A control character, so that nobody's name holds it. */
const ID_SEPARATOR = "\u001f";

export class EntityNode {
    readonly role: Role;
    readonly key: string;
    readonly path: KeyPath | undefined;
    readonly written: ValueObject;
    readonly fromAbove: ValueObject | undefined;
    /** What its own keys override. */
    readonly inherited: ValueObject;

    private mergedKeys: ValueObject | undefined;
    private childList: readonly EntityNode[] | undefined;
    private childrenById: ReadonlyMap<string, EntityNode> | undefined;

    private constructor(
        /** Made of keys as the engine's identity is, so it outlasts edits to other entities. */
        readonly id: string,
        readonly parent: EntityNode | undefined,
        source: Source,
        private readonly library: Library,
    ) {
        this.role = source.role;
        this.key = source.key;
        this.path = source.path;
        this.written = source.written ?? NOTHING;
        this.fromAbove = source.fromAbove;
        this.inherited = baseOf(this.written, source.fromAbove, library) ?? NOTHING;
    }

    static root(data: ValueObject, isUnit: boolean, library: Library): EntityNode {
        const role = isUnit ? "entity" : "level";
        const source = { role, key: keyOf(data), path: [], written: data } as const;
        return new EntityNode("", undefined, source, library);
    }

    /** Its keys with its unit's beneath them, and each component as an object. */
    get value(): ValueObject {
        return (this.mergedKeys ??= mergeKeys(this.inherited, this.written, this.library));
    }

    get name(): string {
        return textOf(this.written.name) || this.key;
    }

    get unit(): string {
        return textOf(this.written.unit ?? this.fromAbove?.unit);
    }

    get isRemoved(): boolean {
        return this.written.remove === true;
    }

    /** Whether this file makes it, rather than overriding what a unit makes. */
    get isOwn(): boolean {
        return this.path !== undefined && this.fromAbove === undefined;
    }

    get components(): string[] {
        const isListed = (key: string) => isComponent(key) && key !== "map_class";
        return this.role === "entity" ? Object.keys(this.value).filter(isListed) : [];
    }

    /** The key of the list that its children are written in. */
    get listKey(): string {
        return this.role === "level" ? "entities" : "children";
    }

    get children(): readonly EntityNode[] {
        return (this.childList ??= this.makeChildren());
    }

    get hasChildren(): boolean {
        const { inherited, written } = this;
        const mayHave = written[this.listKey] ?? written.sockets ?? inherited.children;
        return mayHave !== undefined && this.children.length > 0;
    }

    has(component: string): boolean {
        const value = this.written[component] ?? this.inherited[component];
        return value !== undefined && value !== false;
    }

    fields(component: string): ValueObject {
        return objectOf(this.value[component]);
    }

    /** Only those that this file sets. */
    ownFields(component: string): ValueObject {
        return objectOf(mergeKeys(NOTHING, this.written, this.library)[component]);
    }

    /** Whether it or anything below it is drawn. */
    hasMeshWithin(): boolean {
        return this.has("mesh") || this.children.some((child) => child.hasMeshWithin());
    }

    /** From its parent up to the root. */
    ancestors(): EntityNode[] {
        return this.parent ? [this.parent, ...this.parent.ancestors()] : [];
    }

    /** All below it that the file has text for, parents first. */
    writtenDescendants(found: EntityNode[] = []): EntityNode[] {
        if (this.written[this.listKey] !== undefined || this.written.sockets !== undefined) {
            for (const child of this.children.filter((each) => each.path)) {
                found.push(child);
                child.writtenDescendants(found);
            }
        }
        return found;
    }

    find(id: string): EntityNode | undefined {
        if (id === this.id) {
            return this;
        }

        const end = id.indexOf(ID_SEPARATOR, this.id.length + 1);
        this.childrenById ??= new Map(this.children.map((child) => [child.id, child]));
        return this.childrenById.get(end < 0 ? id : id.slice(0, end))?.find(id);
    }

    /** The entity whose text holds `path`, which starts from this one. */
    at(path: KeyPath): EntityNode {
        const [list, key] = path;
        if (list !== this.listKey && list !== "sockets") {
            return this;
        }

        // Where nothing is inherited, as in a level's long list, the child is at its own index.
        const likely = typeof key === "number" ? this.children[key] : undefined;
        const isThere = (child?: EntityNode) => key !== undefined && child?.path?.at(-1) === key;
        const child = isThere(likely) ? likely : this.children.find(isThere);
        return child?.at(path.slice(2)) ?? this;
    }

    private makeChildren(): EntityNode[] {
        if (this.isRemoved) {
            return [];
        }

        const counts = new Map<string, number>();
        return [...this.childSources(), ...this.socketSources()].map((source) => {
            const nth = counts.get(source.key) ?? 0;
            counts.set(source.key, nth + 1);
            const id = `${this.id}${ID_SEPARATOR}${source.key}#${String(nth)}`;
            return new EntityNode(id, this, source, this.library);
        });
    }

    private childSources(): Source[] {
        const inherited = listOf(this.inherited.children);
        const sources = inherited.map(objectOf).map((fromAbove): Source => {
            return { role: "entity", key: keyOf(fromAbove), fromAbove };
        });

        listOf(this.written[this.listKey]).forEach((written, index) => {
            if (!isObject(written) || !this.path) {
                return;
            }

            const path = [...this.path, this.listKey, index];
            const place = overriddenIndex(inherited, written);
            const overridden = sources[place];
            if (overridden) {
                sources[place] = { ...overridden, path, written };
            } else {
                sources.push({ role: "entity", key: keyOf(written), path, written });
            }
        });
        return sources;
    }

    private socketSources(): Source[] {
        const inherited = objectOf(this.inherited.sockets);
        const written = objectOf(this.written.sockets);

        return Object.keys({ ...inherited, ...written }).map((key) => ({
            role: "socket",
            key,
            path: this.path && key in written ? [...this.path, "sockets", key] : undefined,
            written: socketFields(written[key]),
            fromAbove: key in inherited ? socketFields(inherited[key]) : undefined,
        }));
    }
}

/** An entity that the file has text for. */
export type WrittenNode = EntityNode & { readonly path: KeyPath };

export function isWritten(node: EntityNode): node is WrittenNode {
    return node.path !== undefined;
}

/** Leaves out those that another of them is above, since they go wherever that one goes. */
export function topmost<Node extends EntityNode>(nodes: readonly Node[]): Node[] {
    const all = new Set<EntityNode>(nodes);
    return nodes.filter((node) => !node.ancestors().some((ancestor) => all.has(ancestor)));
}
