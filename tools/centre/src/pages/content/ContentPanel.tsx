// A small content browser for another tool to take files from, by dragging or by opening them.

import { useMemo, useRef, useState } from "preact/hooks";
import { files, isBuiltIn } from "../../link/project";
import { Checkbox, Empty, SearchBox, Tabs, Toolbar, useStored } from "../../look";
import { openFile } from "../../shell/route";
import { enterGrid, FileGrid } from "./FileGrid";
import { searchPaths, shownPaths } from "./folders";
import { kindOf, kinds as allKinds } from "./kinds";

interface ContentPanelProps {
    /** Names from kinds.ts, such as "unit". Every kind, without this. */
    kinds?: readonly string[];
    /** A double click, or Enter. By default, the file opens in its tool. */
    onOpen?: (path: string) => void;
}

const PICTURE_SIZE = 64;

// These serve the engine itself, and are of no use to place.
const INNER_FOLDERS = /^core\/(entities|maps|templates|testing|trenchbroom)\//;

export function ContentPanel({ kinds, onOpen = openFile }: ContentPanelProps) {
    const [search, setSearch] = useState("");
    const [kind, setKind] = useState("");
    const [showsBuiltIn, setShowsBuiltIn] = useStored("content:built-in", true);
    const [selected, setSelected] = useState<string>();
    const element = useRef<HTMLDivElement>(null);

    const offered = allKinds.filter(({ name }) => kinds?.includes(name));
    const paths = useMemo(() => {
        const wanted = kind === "" ? kinds : [kind];
        const isWanted = (path: string) =>
            (wanted?.includes(kindOf(path).name) ?? true) &&
            (!isBuiltIn(path) || (showsBuiltIn && !INNER_FOLDERS.test(path)));
        return searchPaths(shownPaths.value.filter(isWanted), search);
    }, [shownPaths.value, kinds?.join(), kind, showsBuiltIn, search]);

    const tabs = offered.map(({ name, title }) => [name, `${title}s`] as const);
    return (
        <div class="column fill content-panel" ref={element}>
            <Toolbar>
                <SearchBox
                    value={search}
                    onChange={setSearch}
                    placeholder="Search content"
                    onKeyDown={(event) =>
                        enterGrid(event, element.current) && setSelected(paths[0])
                    }
                />
                {tabs.length > 1 && (
                    <Tabs value={kind} choices={[["", "All"], ...tabs]} onChange={setKind} />
                )}
                <span class="fill" />
                <Checkbox checked={showsBuiltIn} onChange={setShowsBuiltIn}>
                    Built in
                </Checkbox>
            </Toolbar>
            {paths.length === 0 ? (
                <Empty>{files.value && (search ? "No file matches." : "There is none yet.")}</Empty>
            ) : (
                <FileGrid
                    paths={paths}
                    subject={`${kind}|${search}`}
                    size={PICTURE_SIZE}
                    selected={selected}
                    onSelect={setSelected}
                    onOpen={(path) => onOpen(path)}
                />
            )}
        </div>
    );
}
