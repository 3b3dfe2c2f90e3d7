// Every image in the project, with what it costs.

import { useEffect } from "preact/hooks";
import type { ProjectFile } from "../../link/project";
import { Badge, type Column, Table, bytesText, fileName, folderName } from "../../look";
import { Thumbnail } from "../content/Thumbnail";
import { type Facts, findingOf, requestFacts } from "./facts";

interface TextureTableProps {
    images: readonly ProjectFile[];
    selected: string | undefined;
    onSelect: (path: string) => void;
}

function Name({ path }: { path: string }) {
    useEffect(() => requestFacts(path), [path]);
    const failure = findingOf(path)?.failure;
    return (
        <span class="row" title={failure ?? path}>
            <Thumbnail path={path} size={28} />
            <span>{fileName(path)}</span>
            <span class="faint clip">{folderName(path)}</span>
            {failure && <Badge tone="error">Broken</Badge>}
        </span>
    );
}

function Fact({ path, show }: { path: string; show: (facts: Facts) => string }) {
    const facts = findingOf(path)?.facts;
    return <>{facts && show(facts)}</>;
}

export function sizeText({ width, height }: Facts): string {
    return `${width} × ${height}`;
}

/** "BC1_RGB_SRGB" gives "BC1", and "R8G8B8A8_SRGB" gives "RGBA8". */
export function formatText({ format }: Facts): string {
    const [layout = format] = format.split("_");
    return layout.replace(/^R(\d+)G\1B\1A\1$/, "RGBA$1");
}

function factColumn(
    title: string,
    width: number,
    show: (facts: Facts) => string,
    weigh: (facts: Facts) => string | number,
): Column<ProjectFile> {
    return {
        title,
        width,
        numeric: true,
        cell: ({ path }) => <Fact path={path} show={show} />,
        sortBy: ({ path }) => {
            const facts = findingOf(path)?.facts;
            return facts ? weigh(facts) : "";
        },
    };
}

const COLUMNS: Column<ProjectFile>[] = [
    { title: "Image", cell: ({ path }) => <Name path={path} />, sortBy: ({ path }) => path },
    factColumn("Pixels", 104, sizeText, ({ width, height }) => width * height),
    factColumn("Format", 76, formatText, formatText),
    factColumn(
        "Memory",
        88,
        ({ bytes }) => bytesText(bytes),
        ({ bytes }) => bytes,
    ),
    {
        title: "File",
        width: 82,
        numeric: true,
        cell: ({ size }) => bytesText(size),
        sortBy: ({ size }) => size,
    },
];

export function TextureTable({ images, selected, onSelect }: TextureTableProps) {
    return (
        <Table
            label="Textures"
            items={images}
            columns={COLUMNS}
            rowHeight={36}
            keyOf={({ path }) => path}
            selected={selected}
            onSelect={({ path }) => onSelect(path)}
        />
    );
}
