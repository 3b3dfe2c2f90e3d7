import {
    CircleX,
    Eraser,
    Info,
    type LucideIcon,
    MessageSquare,
    TriangleAlert,
} from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { files } from "../../link/project";
import { Button, Empty, matchesSearch, SearchBox, Spacer, VirtualList } from "../../look";
import { routeToFile } from "../../shell/route";
import type { Level, Line, Transcript } from "./transcript";

const filters: { level: Level; title: string; icon: LucideIcon }[] = [
    { level: "error", title: "Show errors", icon: CircleX },
    { level: "warning", title: "Show warnings", icon: TriangleAlert },
    { level: "info", title: "Show the engine's notes", icon: Info },
    { level: "output", title: "Show what scripts print", icon: MessageSquare },
];

const LINE_HEIGHT = 20;
const PLACE = /^(\s*)(([^\s:][^:]*):(\d+)(?::(\d+))?)(.*)$/;

/** A place at the start of a line leads to that line of the file. */
function LineText({ text }: { text: string }) {
    const [, indent, place, path = "", line, column, rest] = PLACE.exec(text) ?? [];
    if (!place || !files.value?.some((file) => file.path === path)) {
        return <>{text}</>;
    }
    return (
        <>
            {indent}
            <a href={routeToFile(path, Number(line), Number(column ?? 1))}>{place}</a>
            {rest}
        </>
    );
}

/** The further lines of a message are indented, and are not counted. */
function countOf(lines: readonly Line[], level: Level): number {
    return lines.filter((line) => line.level === level && !line.text.startsWith("    ")).length;
}

export function Log({ transcript }: { transcript: Transcript }) {
    const [search, setSearch] = useState("");
    const [hidden, setHidden] = useState<Level[]>([]);
    const lines = transcript.lines.value;
    const shown = useMemo(
        () =>
            lines.filter(
                (line) => !hidden.includes(line.level) && matchesSearch(line.text, search),
            ),
        [lines, hidden, search],
    );

    function toggle(level: Level): void {
        const others = hidden.filter((other) => other !== level);
        setHidden(others.length < hidden.length ? others : [...hidden, level]);
    }

    return (
        <>
            <div class="game-bar">
                <SearchBox value={search} onChange={setSearch} placeholder="Filter the log" />
                <Spacer />
                {filters.map(({ level, title, icon }) => (
                    <Button
                        key={level}
                        icon={icon}
                        look="quiet"
                        title={title}
                        pressed={!hidden.includes(level)}
                        onClick={() => toggle(level)}
                    >
                        {countOf(lines, level)}
                    </Button>
                ))}
                <Button
                    icon={Eraser}
                    title="Clear"
                    shortcut="Ctrl+L"
                    onClick={() => transcript.clear()}
                />
            </div>
            {shown.length === 0 ? (
                <Empty>{lines.length > 0 ? "No line matches." : "Nothing has been logged."}</Empty>
            ) : (
                <VirtualList label="Log" role="log" items={shown} rowHeight={LINE_HEIGHT} followEnd>
                    {({ serial, level, text }) => (
                        <div key={serial} class={`console-line mono is-${level}`}>
                            <LineText text={text} />
                        </div>
                    )}
                </VirtualList>
            )}
        </>
    );
}
