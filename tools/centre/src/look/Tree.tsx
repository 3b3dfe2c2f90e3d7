import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { classes } from "./controls";
import { rowAfterKey, VirtualList } from "./VirtualList";

export type DropPlace = "before" | "inside" | "after";

interface TreeProps<Node> {
    label: string;
    /** The rows are worked out again only when this is a new array. */
    roots: readonly Node[];
    childrenOf: (node: Node) => readonly Node[];
    keyOf: (node: Node) => string;
    children: (node: Node) => ComponentChildren;
    /** Keys. The last is opened to, and scrolled into view. */
    selected: readonly string[];
    /** Ctrl and Shift select several. */
    onSelect: (nodes: Node[]) => void;
    onOpen?: (node: Node) => void;
    onMenu?: (node: Node, event: MouseEvent) => void;
    /** Lets the selection be dragged to a node that is not within it. */
    onMove?: (nodes: Node[], target: Node, place: DropPlace) => void;
    /** Nodes start closed, and not open. */
    closed?: boolean;
}

interface Row<Node> {
    node: Node;
    key: string;
    depth: number;
    parent: Row<Node> | undefined;
    hasChildren: boolean;
}

function allRows<Node>({ roots, childrenOf, keyOf }: TreeProps<Node>): Row<Node>[] {
    const rows: Row<Node>[] = [];

    function add(nodes: readonly Node[], parent: Row<Node> | undefined): void {
        for (const node of nodes) {
            const children = childrenOf(node);
            const depth = parent ? parent.depth + 1 : 0;
            const row = { node, key: keyOf(node), depth, parent, hasChildren: children.length > 0 };
            rows.push(row);
            add(children, row);
        }
    }

    add(roots, undefined);
    return rows;
}

function ancestorsOf<Node>(row: Row<Node> | undefined): Row<Node>[] {
    return row?.parent ? [row.parent, ...ancestorsOf(row.parent)] : [];
}

function dropPlace(event: DragEvent & { currentTarget: HTMLElement }): DropPlace {
    const box = event.currentTarget.getBoundingClientRect();
    const share = (event.clientY - box.top) / box.height;
    return share < 0.25 ? "before" : share > 0.75 ? "after" : "inside";
}

/** A virtual tree with a multiple selection, the usual keys, and dragging. */
export function Tree<Node>(props: TreeProps<Node>) {
    const { selected, onSelect, onMove } = props;
    const [opened, setOpened] = useState(new Map<string, boolean>());
    const [drop, setDrop] = useState<{ key: string; place: DropPlace }>();
    const dragged = useRef<Set<string>>();

    const isOpen = (row: Row<Node>) => opened.get(row.key) ?? !props.closed;
    const everyRow = useMemo(() => allRows(props), [props.roots]);
    const rows = useMemo(
        () => everyRow.filter((row) => ancestorsOf(row).every(isOpen)),
        [everyRow, opened, props.closed],
    );
    const selection = useMemo(() => new Set(selected), [selected]);
    const lastKey = selected.at(-1);
    const lastIndex = useMemo(() => rows.findIndex(({ key }) => key === lastKey), [rows, lastKey]);

    function setOpen(changed: Row<Node>[], open: boolean): void {
        setOpened(new Map([...opened, ...changed.map(({ key }) => [key, open] as const)]));
    }

    function nodesOf(keys: Iterable<string>): Node[] {
        const nodes = new Map(everyRow.map(({ key, node }) => [key, node]));
        return [...keys].map((key) => nodes.get(key)).filter((node) => node !== undefined);
    }

    useLayoutEffect(() => {
        if (lastKey !== undefined && lastIndex < 0) {
            setOpen(ancestorsOf(everyRow.find(({ key }) => key === lastKey)), true);
        }
    }, [lastKey]);

    function select(row: Row<Node>, event: MouseEvent | KeyboardEvent): void {
        const anchor = rows.findIndex(({ key }) => key === selected[0]);
        if (event.shiftKey && anchor >= 0) {
            const index = rows.indexOf(row);
            const range = rows.slice(Math.min(anchor, index), Math.max(anchor, index) + 1);
            onSelect((index < anchor ? range.reverse() : range).map(({ node }) => node));
        } else if (event.ctrlKey || event.metaKey) {
            const others = selected.filter((key) => key !== row.key);
            onSelect(nodesOf(selection.has(row.key) ? others : [...others, row.key]));
        } else {
            onSelect([row.node]);
        }
    }

    function handleKey(event: KeyboardEvent): void {
        if (event.target !== event.currentTarget) {
            return;
        }

        const row = rows[lastIndex];
        const next = rows[rowAfterKey(event.key, lastIndex, rows.length) ?? -1];
        if (next) {
            select(next, event);
        } else if (row && event.key === "ArrowRight") {
            setOpen([row], true);
        } else if (row?.hasChildren && isOpen(row) && event.key === "ArrowLeft") {
            setOpen([row], false);
        } else if (row?.parent && event.key === "ArrowLeft") {
            onSelect([row.parent.node]);
        } else if (row && event.key === "Enter") {
            props.onOpen?.(row.node);
        } else {
            return;
        }
        event.preventDefault();
    }

    function showMenu(row: Row<Node>, event: MouseEvent): void {
        if (!selection.has(row.key)) {
            onSelect([row.node]);
        }
        props.onMenu?.(row.node, event);
    }

    function dragOver(row: Row<Node>, event: DragEvent & { currentTarget: HTMLElement }): void {
        const keys = dragged.current;
        if (keys && ![row, ...ancestorsOf(row)].some(({ key }) => keys.has(key))) {
            event.preventDefault();
            setDrop({ key: row.key, place: dropPlace(event) });
        }
    }

    function endDrag(): void {
        dragged.current = undefined;
        setDrop(undefined);
    }

    function dropOn(row: Row<Node>, event: DragEvent & { currentTarget: HTMLElement }): void {
        if (dragged.current) {
            onMove?.(nodesOf(dragged.current), row.node, dropPlace(event));
        }
        endDrag();
    }

    function toggle(row: Row<Node>, event: MouseEvent): void {
        if (row.hasChildren) {
            event.stopPropagation();
            setOpen([row], !isOpen(row));
        }
    }

    return (
        <VirtualList
            items={rows}
            label={props.label}
            role="tree"
            reveal={lastIndex}
            onKeyDown={handleKey}
        >
            {(row) => (
                <div
                    key={row.key}
                    class={classes(
                        "list-row tree-row",
                        drop?.key === row.key && `drop-${drop.place}`,
                    )}
                    style={{ "--depth": row.depth }}
                    role="treeitem"
                    aria-level={row.depth + 1}
                    aria-selected={selection.has(row.key)}
                    aria-expanded={row.hasChildren ? isOpen(row) : undefined}
                    draggable={onMove !== undefined}
                    onClick={(event) => select(row, event)}
                    onDblClick={() => props.onOpen?.(row.node)}
                    onContextMenu={(event) => showMenu(row, event)}
                    onDragStart={() => {
                        dragged.current = selection.has(row.key) ? selection : new Set([row.key]);
                    }}
                    onDragOver={(event) => dragOver(row, event)}
                    onDragLeave={() => setDrop(undefined)}
                    onDragEnd={endDrag}
                    onDrop={(event) => dropOn(row, event)}
                >
                    <span
                        class="tree-twisty"
                        onClick={(event) => toggle(row, event)}
                        onDblClick={(event) => event.stopPropagation()}
                    >
                        {row.hasChildren && <ChevronRight />}
                    </span>
                    {props.children(row.node)}
                </div>
            )}
        </VirtualList>
    );
}
