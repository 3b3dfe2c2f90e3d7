import { ChevronDown, ChevronUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { classes } from "./controls";
import { type Choosing, List } from "./List";

export interface Column<Item> {
    title: string;
    cell: (item: Item) => ComponentChildren;
    /** Pixels, or a share of the rest such as "2fr". One share by default. */
    width?: number | `${number}fr`;
    /** Set to the right, and sorted with the greatest first. */
    numeric?: boolean;
    /** Lets a click on the title sort by this. */
    sortBy?: (item: Item) => string | number;
}

interface Order {
    title: string;
    descending: boolean;
}

function sorted<Item>(items: readonly Item[], columns: Column<Item>[], order: Order | undefined) {
    const sortBy = columns.find(({ title }) => title === order?.title)?.sortBy;
    if (!sortBy) {
        return items;
    }

    const sign = order?.descending ? -1 : 1;
    return items.toSorted((a, b) => {
        const [left, right] = [sortBy(a), sortBy(b)];
        return left === right ? 0 : left < right ? -sign : sign;
    });
}

function track({ width = "1fr" }: { width?: number | string }): string {
    return typeof width === "number" ? `${width}px` : `minmax(0, ${width})`;
}

/** A `List` with columns. */
export function Table<Item>(props: Choosing<Item> & { columns: Column<Item>[]; order?: Order }) {
    const { columns } = props;
    const [order, setOrder] = useState(props.order);
    const items = useMemo(() => sorted(props.items, columns, order), [props.items, order]);

    function heading({ title, numeric = false, sortBy }: Column<Item>) {
        const isSorted = order?.title === title;
        const direction = order?.descending ? "descending" : "ascending";
        const descending = isSorted ? !order.descending : numeric;
        return (
            <div
                key={title}
                class={classes("table-cell", numeric && "numeric")}
                role="columnheader"
                aria-sort={sortBy && (isSorted ? direction : "none")}
                onClick={() => sortBy && setOrder({ title, descending })}
            >
                {title}
                {isSorted && (order.descending ? <ChevronDown /> : <ChevronUp />)}
            </div>
        );
    }

    const style = { "--columns": columns.map(track).join(" ") };
    return (
        <div class="table" role="table" aria-label={props.label} style={style}>
            <div class="table-row table-head" role="row">
                {columns.map(heading)}
            </div>
            <List {...props} items={items} inTable>
                {(item) =>
                    columns.map(({ title, numeric, cell }) => (
                        <div
                            key={title}
                            class={classes("table-cell", numeric && "numeric")}
                            role="cell"
                        >
                            {cell(item)}
                        </div>
                    ))
                }
            </List>
        </div>
    );
}
