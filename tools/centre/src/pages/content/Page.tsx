// The content browser: find, open, make, move and delete the project's files.

import {
    ArrowUp,
    FolderOpen,
    FolderTree as FolderTreeIcon,
    Plus,
    SearchX,
    Upload,
} from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { files } from "../../link/project";
import {
    Button,
    counted,
    Divider,
    Empty,
    folderName,
    openMenu,
    Panel,
    SearchBox,
    Select,
    Spacer,
    Split,
    Tool,
    Toolbar,
    useShortcut,
    useStored,
} from "../../look";
import { openFile, route } from "../../shell/route";
import { commandsFor, dropsInto, newFileMenu } from "./commands";
import { Details } from "./Details";
import { dropping } from "./dragging";
import { enterGrid, FileGrid } from "./FileGrid";
import { fileByPath, folderByPath, isWithin, searchPaths, shownPaths } from "./folders";
import { Breadcrumbs, FolderTree } from "./FolderTree";
import { kindOf, kinds, sortedByKind } from "./kinds";

interface View {
    folder: string;
    search: string;
    kind: string;
    isDeep: boolean;
    selected?: string;
}

const KIND_CHOICES = [
    ["", "Every kind"] as const,
    ...kinds.map(({ name, title }) => [name, title] as const),
];

// Coming back from another tool finds the browser as it was left.
let lastView: View = { folder: "", search: "", kind: "", isDeep: false };
let lastAsked: string | undefined;

/** A search or a kind looks through the folders below as well. */
function pathsIn({ folder, search, kind, isDeep }: View): readonly string[] {
    if (search.trim() === "" && kind === "" && !isDeep) {
        const { folders = [], files: own = [] } = folderByPath.value.get(folder) ?? {};
        return [...folders.map(({ path }) => path), ...own];
    }

    const isWanted = (path: string) =>
        isWithin(folder, path) && (kind === "" || kindOf(path).name === kind);
    return searchPaths(sortedByKind(shownPaths.value.filter(isWanted)), search);
}

export default function ContentPage() {
    const [view, setView] = useState(lastView);
    const [size, setSize] = useStored("content:size", 104);
    const whole = useRef<HTMLDivElement>(null);
    const searchBox = useRef<HTMLInputElement>(null);
    const picker = useRef<HTMLInputElement>(null);
    lastView = view;

    const { folder, search, kind, isDeep } = view;
    const change = (changes: Partial<View>) => setView((known) => ({ ...known, ...changes }));
    const enter = (path: string) => change({ folder: path, search: "", selected: undefined });
    const open = (path: string) => (folderByPath.value.has(path) ? enter(path) : openFile(path));
    const paths = useMemo(() => pathsIn(view), [folderByPath.value, folder, search, kind, isDeep]);

    function reveal(path: string | undefined): void {
        if (path !== undefined) {
            change({ folder: folderName(path), search: "", kind: "", selected: path });
        }
    }

    const asked = route.value.query.path;
    useEffect(() => {
        reveal(asked === lastAsked ? undefined : asked);
        lastAsked = asked;
    }, [asked]);

    const isThere = (path = "") => fileByPath.value.has(path) || folderByPath.value.has(path);
    const selected = isThere(view.selected) ? view.selected : undefined;
    const commands = commandsFor(selected ?? "", open, reveal);
    const drops = dropsInto(folder, reveal);
    useShortcut("Ctrl+F", "Search", () => searchBox.current?.select());
    useShortcut(selected && commands.copyPath.shortcut, "Copy path", commands.copyPath.run);

    function showMenu(path: string, event: MouseEvent): void {
        const all = commandsFor(path, open, reveal);
        change({ selected: path });
        openMenu(event, [
            ...[all.open, all.text, all.graph, all.copyPath],
            "divider",
            ...[all.rename, all.duplicate, all.remove],
        ]);
    }

    function importPicked(input: HTMLInputElement): void {
        drops?.onFiles([...(input.files ?? [])]);
        input.value = "";
    }

    const toolbar = (
        <Toolbar>
            <Button icon={Plus} onClick={(event) => openMenu(event, newFileMenu(folder, reveal))}>
                New
            </Button>
            <Button
                icon={Upload}
                title="Copy files into this folder. You can also drop them here."
                disabled={!drops}
                onClick={() => picker.current?.click()}
            >
                Import
            </Button>
            <input
                type="file"
                multiple
                hidden
                ref={picker}
                onChange={(event) => importPicked(event.currentTarget)}
            />
            <Divider />
            {[commands.rename, commands.duplicate, commands.remove].map((command) => (
                <Button
                    key={command.label}
                    icon={command.icon}
                    title={command.label}
                    shortcut={command.shortcut}
                    disabled={command.disabled}
                    onClick={command.run}
                />
            ))}
            <Divider />
            <Button
                icon={ArrowUp}
                title="Go up a folder"
                shortcut="Backspace"
                disabled={folder === "" || folder === "core"}
                onClick={() => reveal(folder)}
            />
            <Breadcrumbs folder={folder} onChoose={enter} />
            <Spacer />
            <Button
                icon={FolderTreeIcon}
                title="Show the files of the folders below too"
                pressed={isDeep}
                onClick={() => change({ isDeep: !isDeep })}
            />
            <Select
                title="Kind"
                value={kind}
                choices={KIND_CHOICES}
                onChange={(chosen) => change({ kind: chosen })}
            />
            <SearchBox
                value={search}
                placeholder="Search this folder"
                inputRef={searchBox}
                onChange={(text) => change({ search: text })}
                onKeyDown={(event) =>
                    enterGrid(event, whole.current) && change({ selected: paths[0] })
                }
            />
        </Toolbar>
    );

    const empty =
        search || kind ? (
            <Empty icon={SearchX}>No file in this folder matches.</Empty>
        ) : (
            <Empty icon={FolderOpen}>This folder is empty. Make a file, or drop one here.</Empty>
        );

    const grid = (
        <div class="column fill content-well" ref={whole} {...(drops && dropping(drops))}>
            {paths.length === 0 ? (
                files.value && empty
            ) : (
                <FileGrid
                    subject={[folder, search, kind].join("|")}
                    paths={paths}
                    size={size}
                    selected={selected}
                    onSelect={(path) => change({ selected: path })}
                    onOpen={open}
                    onMenu={showMenu}
                    dropsInto={(into) => dropsInto(into, reveal)}
                />
            )}
            <footer class="row content-status">
                <span class="dim">{counted(paths.length, "item")}</span>
                <span class="faint clip fill">{selected}</span>
                <input
                    type="range"
                    title="Size of the pictures"
                    min={48}
                    max={192}
                    step={8}
                    value={size}
                    onInput={(event) => setSize(event.currentTarget.valueAsNumber)}
                />
            </footer>
        </div>
    );

    return (
        <Tool>
            {toolbar}
            <Split name="content-folders" side="left" size={200}>
                <Panel title="Folders">
                    <FolderTree
                        folder={folder}
                        onChoose={enter}
                        onMenu={showMenu}
                        dropsInto={(into) => dropsInto(into, reveal)}
                    />
                </Panel>
                <Split name="content-details" side="right" size={310}>
                    {grid}
                    <div class="column fill content-side">
                        <Details path={selected} onChoose={reveal} />
                    </div>
                </Split>
            </Split>
        </Tool>
    );
}
