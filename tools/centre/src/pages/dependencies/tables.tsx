import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { Badge, bytesText, type Column, Empty, Table } from "../../look";
import { go, openFile, route, routeToFile } from "../../shell/route";
import { fileByPath } from "../content/folders";
import { KindLabel } from "../content/KindLabel";
import type { GraphFile, Missing } from "./graph";

function sizeOf({ path }: GraphFile): number {
    return fileByPath.value.get(path)?.size ?? 0;
}

function countColumn(title: string, side: "uses" | "users"): Column<GraphFile> {
    return {
        title,
        width: 84,
        numeric: true,
        cell: (file) => <span class={file[side].length ? "" : "faint"}>{file[side].length}</span>,
        sortBy: (file) => file[side].length,
    };
}

const FILE_COLUMNS: Column<GraphFile>[] = [
    {
        title: "File",
        sortBy: ({ path }) => path,
        cell: (file) => (
            <div class="row">
                <KindLabel path={file.path} />
                {file.root && <Badge>root</Badge>}
                {file.unused && <Badge tone="warning">unused</Badge>}
            </div>
        ),
    },
    countColumn("Used by", "users"),
    countColumn("Uses", "uses"),
    {
        title: "Size",
        width: 90,
        numeric: true,
        cell: (file) => bytesText(sizeOf(file)),
        sortBy: sizeOf,
    },
];

export function FileTable({ files, empty }: { files: GraphFile[]; empty: string }) {
    if (files.length === 0) {
        return <Empty icon={CircleCheck}>{empty}</Empty>;
    }
    return (
        <Table
            label="Files"
            columns={FILE_COLUMNS}
            items={files}
            keyOf={({ path }) => path}
            selected={route.value.query.path}
            onSelect={({ path }) => go("dependencies", { path })}
            onOpen={({ path }) => openFile(path)}
        />
    );
}

const MISSING_COLUMNS: Column<Missing>[] = [
    {
        title: "Problem",
        width: "2fr",
        sortBy: ({ message }) => message,
        cell: ({ doubtful, message }) => (
            <span title={doubtful ? `${message}\nThis may be no fault.` : message}>
                {doubtful ? <TriangleAlert class="warning" /> : <CircleAlert class="error" />}{" "}
                {message}
            </span>
        ),
    },
    {
        title: "Where",
        sortBy: ({ user }) => user,
        cell: ({ user, line, column }) => (
            <a href={routeToFile(user, line, column)}>{line > 0 ? `${user}:${line}` : user}</a>
        ),
    },
];

export function MissingTable({ missing, empty }: { missing: Missing[]; empty: string }) {
    const [selected, setSelected] = useState<string>();
    const keyOf = ({ user, line, column, message }: Missing) =>
        [user, line, column, message].join();

    function select(item: Missing): void {
        setSelected(keyOf(item));
        go("dependencies", { path: item.user });
    }

    if (missing.length === 0) {
        return <Empty icon={CircleCheck}>{empty}</Empty>;
    }
    return (
        <Table
            label="Missing files"
            columns={MISSING_COLUMNS}
            items={missing}
            keyOf={keyOf}
            selected={selected}
            onSelect={select}
            onOpen={({ user, line, column }) => openFile(user, line, column)}
        />
    );
}
