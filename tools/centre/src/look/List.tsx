import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { classes } from "./controls";
import { rowAfterKey, VirtualList } from "./VirtualList";

export interface Choosing<Item> {
    label: string;
    items: readonly Item[];
    keyOf: (item: Item) => string | number;
    /** The key of the selected item. */
    selected?: string | number;
    onSelect?: (item: Item) => void;
    /** A double click, or Enter. */
    onOpen?: (item: Item) => void;
    onMenu?: (item: Item, event: MouseEvent) => void;
    rowHeight?: number;
}

interface ListProps<Item> extends Choosing<Item> {
    children: (item: Item) => ComponentChildren;
    /** Makes its items the rows of a table. */
    inTable?: boolean;
}

/** A virtual list of which one item is selected, with the mouse or the arrows. */
export function List<Item>(props: ListProps<Item>) {
    const { items, keyOf, selected, inTable, onSelect, onOpen, onMenu } = props;
    const index = useMemo(
        () => items.findIndex((item) => keyOf(item) === selected),
        [items, selected],
    );

    function handleKey(event: KeyboardEvent): void {
        if (event.target !== event.currentTarget) {
            return;
        }

        const next = items[rowAfterKey(event.key, index, items.length) ?? -1];
        const current = items[index];
        if (next !== undefined && onSelect) {
            event.preventDefault();
            onSelect(next);
        } else if (event.key === "Enter" && current !== undefined) {
            event.preventDefault();
            onOpen?.(current);
        }
    }

    return (
        <VirtualList
            items={items}
            label={props.label}
            role={inTable ? "rowgroup" : "listbox"}
            rowHeight={props.rowHeight}
            reveal={index}
            onKeyDown={handleKey}
        >
            {(item, at) => (
                <div
                    key={keyOf(item)}
                    class={classes("list-row", inTable && "table-row")}
                    role={inTable ? "row" : "option"}
                    aria-selected={at === index}
                    onClick={() => onSelect?.(item)}
                    onDblClick={() => onOpen?.(item)}
                    onContextMenu={(event) => onMenu?.(item, event)}
                >
                    {props.children(item)}
                </div>
            )}
        </VirtualList>
    );
}
