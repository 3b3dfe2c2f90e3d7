// The state at the present tick as a table of paths: all of it, or what differs from another tick.

import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { type Column, counted, Empty, SearchBox, Table } from "../../look";
import type { Status } from "../game/clock";
import { usePoll } from "../game/poll";

/** A value is null at the tick that lacks the path. */
interface Row {
    path: string;
    value: string | null;
    other?: string | null;
}

interface Listing {
    values: Row[];
    count: number;
}

const RUNNING_POLL_MS = 500;
const SETTLING_MS = 120;

/** Follows `value` once that stands still. Listing a large state would slow a drag or a replay. */
function useSettled(value: string): string {
    const [settled, setSettled] = useState(value);
    useEffect(() => {
        const timer = setTimeout(() => setSettled(value), SETTLING_MS);
        return () => clearTimeout(timer);
    }, [value]);
    return settled;
}

function rounded(text: string): string {
    const round = (digits: string) => String(Number(Number(digits).toFixed(3)));
    return text.startsWith('"') ? text : text.replace(/\d+\.\d{4,}(?![\de])/g, round);
}

/** The engine lists every digit. They are shown only if rounding would hide the difference. */
function Cell({ row, side }: { row: Row; side: "value" | "other" }) {
    const text = row[side];
    if (typeof text !== "string") {
        return <span class="faint">absent</span>;
    }

    const needsDigits = rounded(row.value ?? "") === rounded(row.other ?? "");
    return (
        <span class={side === "other" ? "mono dim" : "mono"} title={text}>
            {needsDigits ? text : rounded(text)}
        </span>
    );
}

function columnsFor(tick: number, other: number | undefined): Column<Row>[] {
    const path: Column<Row> = {
        title: "Value",
        width: "0.8fr",
        cell: (row) => <span title={row.path}>{row.path}</span>,
        sortBy: (row) => row.path,
    };
    const now: Column<Row> = {
        title: `At tick ${tick}`,
        cell: (row) => <Cell row={row} side="value" />,
    };
    const then: Column<Row> = {
        title: `At tick ${other} `,
        cell: (row) => <Cell row={row} side="other" />,
    };
    return other === undefined ? [path, now] : [path, then, now];
}

interface ValuesProps {
    engine: Engine;
    status: Status;
    /** Shows only what differs from this tick. */
    other?: number;
}

export function Values({ engine, status, other }: ValuesProps) {
    const [search, setSearch] = useState("");
    const { tick, paused } = status;

    // The headings go with the answer, since the last one stays while the next is on its way.
    async function load() {
        const listing = await (other === undefined
            ? engine.call<Listing>("timeline.values", [search])
            : engine.call<Listing>("timeline.compare", [other, search]));
        return { ...listing, columns: columnsFor(tick, other) };
    }

    const question = useSettled(JSON.stringify([search, other, paused && tick]));
    const interval = paused ? Infinity : RUNNING_POLL_MS;
    const { value: listing, error } = usePoll(load, interval, [question], { isCostly: true });
    return (
        <>
            <div class="game-bar">
                <SearchBox
                    wide
                    value={search}
                    onChange={setSearch}
                    placeholder="Part of a path, such as state."
                />
            </div>
            {listing && listing.count > 0 ? (
                <Table
                    label="Values"
                    items={listing.values}
                    columns={listing.columns}
                    keyOf={({ path }) => path}
                />
            ) : (
                <Empty>
                    {error ?? (listing && (search ? "No path matches." : "Nothing differs."))}
                </Empty>
            )}
            {listing && listing.count > listing.values.length && (
                <div class="game-note">
                    The first {listing.values.length} of {counted(listing.count, "value")}. Search
                    for the rest.
                </div>
            )}
        </>
    );
}
