import { useMemo, useState } from "preact/hooks";
import { type Column, counted, matchesSearch, Panel, SearchBox, Table } from "../../look";
import type { Frame } from "./capture";
import { milliseconds, type Total, totalsOf } from "./figures";

interface TotalsProps {
    frames: readonly Frame[];
    chosen: string | undefined;
    onChoose: (key: string) => void;
}

function timeColumn(title: string, key: "own" | "total" | "longest"): Column<Total> {
    const cell = (total: Total) => milliseconds(total[key]);
    return { title, width: 110, numeric: true, cell, sortBy: (total) => total[key] };
}

function columnsFor(most: number): Column<Total>[] {
    return [
        { title: "Scope", cell: ({ name }) => name, sortBy: ({ name }) => name },
        {
            title: "On",
            width: 60,
            cell: ({ place }) => <span class="dim">{place}</span>,
            sortBy: ({ place }) => place,
        },
        {
            title: "",
            cell: ({ own, place }) => (
                <div
                    class={`profiler-bar is-${place}`}
                    style={{ width: `${(100 * own) / most}%` }}
                />
            ),
        },
        timeColumn("Own, ms", "own"),
        timeColumn("Total, ms", "total"),
        {
            title: "Calls",
            width: 80,
            numeric: true,
            cell: ({ calls }) => Number(calls.toFixed(2)),
            sortBy: ({ calls }) => calls,
        },
        timeColumn("Longest, ms", "longest"),
    ];
}

export function Totals({ frames, chosen, onChoose }: TotalsProps) {
    const [search, setSearch] = useState("");
    const totals = useMemo(() => totalsOf(frames), [frames]);
    const shown = totals.filter(({ key }) => matchesSearch(key, search));
    const most = shown.reduce((own, total) => Math.max(own, total.own), Number.MIN_VALUE);

    const actions = (
        <>
            <span class="faint">Means over {counted(frames.length, "frame")}&ensp;</span>
            <SearchBox value={search} onChange={setSearch} placeholder="Find a scope" />
        </>
    );
    return (
        <Panel title="Scopes" actions={actions}>
            <Table
                label="Scopes"
                items={shown}
                columns={columnsFor(most)}
                order={{ title: "Own, ms", descending: true }}
                keyOf={({ key }) => key}
                selected={chosen}
                onSelect={({ key }) => onChoose(key)}
            />
        </Panel>
    );
}
