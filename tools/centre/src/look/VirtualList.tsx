import type { ComponentChild, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "./hooks";
import "./lists.css";

export const ROW_HEIGHT = 24;

// Rows beyond each edge, so that a small scroll shows no gap.
const SPARE_ROWS = 6;

interface VirtualListProps<Item> {
    items: readonly Item[];
    /** Gives one element with a key. The class "list-row" has the usual look. */
    children: (item: Item, index: number) => ComponentChild;
    label: string;
    role?: JSX.AriaRole;
    rowHeight?: number;
    /** Fewer than usual, for rows that are tall or costly. */
    spareRows?: number;
    /** This row is scrolled into view whenever the number changes. */
    reveal?: number;
    /** Keeps to the end as rows come, unless the user has scrolled away from it. */
    followEnd?: boolean;
    onKeyDown?: (event: KeyboardEvent) => void;
}

/** Fills its place, and makes elements only for the rows in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>) {
    const { items, reveal, followEnd, rowHeight = ROW_HEIGHT, spareRows = SPARE_ROWS } = props;
    const element = useRef<HTMLDivElement>(null);
    const atEnd = useRef(true);
    const { height } = useSize(element);
    const [topRow, setTopRow] = useState(0);

    function noteScroll(list: HTMLElement): void {
        atEnd.current = list.scrollHeight - list.scrollTop - list.clientHeight < rowHeight;
        setTopRow(Math.floor(list.scrollTop / rowHeight));
    }

    useLayoutEffect(() => {
        const list = element.current;
        if (list && reveal !== undefined && reveal >= 0) {
            const top = reveal * rowHeight;
            const least = top + rowHeight - list.clientHeight;
            list.scrollTop = Math.min(Math.max(list.scrollTop, least), top);
            noteScroll(list);
        }
    }, [reveal, rowHeight]);

    useLayoutEffect(() => {
        const list = element.current;
        if (list && followEnd && atEnd.current) {
            list.scrollTop = list.scrollHeight;
            noteScroll(list);
        }
    }, [items, items.length, followEnd, height]);

    const count = Math.ceil(height / rowHeight) + 2 * spareRows;
    const first = Math.max(Math.min(topRow - spareRows, items.length - count), 0);
    const style = {
        "--row-height": `${rowHeight}px`,
        height: items.length * rowHeight,
        paddingTop: first * rowHeight,
        overflowAnchor: "none",
    };

    return (
        <div
            class="virtual-list"
            ref={element}
            role={props.role ?? "list"}
            aria-label={props.label}
            tabIndex={0}
            onScroll={(event) => noteScroll(event.currentTarget)}
            onKeyDown={props.onKeyDown}
        >
            <div class="virtual-rows" style={style}>
                {items
                    .slice(first, first + count)
                    .map((item, i) => props.children(item, first + i))}
            </div>
        </div>
    );
}

/** The row that a key moves to from `index`, or undefined if it is not a key that moves. */
export function rowAfterKey(key: string, index: number, count: number): number | undefined {
    const steps: Record<string, number> = {
        ArrowUp: -1,
        ArrowDown: 1,
        PageUp: -20,
        PageDown: 20,
        Home: -count,
        End: count,
    };
    const step = steps[key];
    return step === undefined ? undefined : Math.max(Math.min(index + step, count - 1), 0);
}
