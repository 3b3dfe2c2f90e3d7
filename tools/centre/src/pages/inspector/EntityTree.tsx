import { useMemo, useRef, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { Badge, counted, Empty, matchesSearch, SearchBox, Tree } from "../../look";
import { usePoll } from "../game/poll";
import "../game/game.css";

/** As `inspect.entities` gives it. */
interface Row {
    entity: number;
    parent: number | null;
    name: string;
    world: number;
    components: string[];
}

interface Listing {
    version: string;
    entities: Row[];
}

interface Node extends Row {
    children: Node[];
}

const POLL_MS = 500;

/** A handle's low bits are its slot, by which the timeline and `cirrate diff` go too. */
const SLOTS = 2 ** 24;

function useRows(engine: Engine): Row[] | undefined {
    const known = useRef<Listing>({ version: "", entities: [] });

    async function load(): Promise<Row[]> {
        const news = await engine.call<Partial<Listing>>("inspect.entities", [
            known.current.version,
        ]);
        known.current = { ...known.current, ...news };
        return known.current.entities;
    }
    return usePoll(load, POLL_MS, [], { isCostly: true }).value;
}

/** Each row comes after its parent. One whose parent is not among them is a root. */
function rootsOf(rows: Row[]): Node[] {
    const roots: Node[] = [];
    const nodes = new Map<number | null, Node>();
    for (const row of rows) {
        const node = { ...row, children: [] };
        nodes.set(row.entity, node);
        (nodes.get(row.parent)?.children ?? roots).push(node);
    }
    return roots;
}

function Label({ node: { entity, name, world, parent, components } }: { node: Node }) {
    return (
        <>
            <span class={name ? undefined : "dim"}>{name || `Entity ${entity % SLOTS}`}</span>
            {world > 0 && parent === null && <Badge>World {world}</Badge>}
            <span class="faint clip">{components.join(", ")}</span>
        </>
    );
}

interface EntityTreeProps {
    engine: Engine;
    selected: number | undefined;
    onSelect: (entity: number | undefined) => void;
}

export function EntityTree({ engine, selected, onSelect }: EntityTreeProps) {
    const [search, setSearch] = useState("");
    const rows = useRows(engine);
    const roots = useMemo(() => {
        const matches = (row: Row) =>
            matchesSearch(`${row.name} ${row.components.join(" ")}`, search);
        return rootsOf((rows ?? []).filter(matches));
    }, [rows, search]);

    return (
        <>
            <div class="game-bar">
                <SearchBox
                    wide
                    value={search}
                    onChange={setSearch}
                    placeholder="Name or component"
                />
            </div>
            {roots.length === 0 ? (
                <Empty>
                    {rows && (search ? "No entity matches." : "The game has no entities.")}
                </Empty>
            ) : (
                <Tree
                    label="Entities"
                    roots={roots}
                    childrenOf={({ children }) => children}
                    keyOf={({ entity }) => String(entity)}
                    selected={selected === undefined ? [] : [String(selected)]}
                    onSelect={(nodes) => onSelect(nodes.at(-1)?.entity)}
                >
                    {(node) => <Label node={node} />}
                </Tree>
            )}
            {rows && <div class="game-note">{counted(rows.length, "entity", "entities")}</div>}
        </>
    );
}
