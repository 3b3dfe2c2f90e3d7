import { File, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { endsWithAny, files, isBuiltIn } from "../link/project";
import { Empty, fileName, folderName, List, matchesSearch, rowAfterKey, SearchBox } from "../look";
import { pages } from "../pages/pages";
import { go, route, toolOfFile } from "./route";

export function iconOfFile(path: string): LucideIcon {
    return toolOfFile(path)?.icon ?? File;
}

/** What `cirrate new` copies. These have the names of a new project's files, and work only there. */
const TEMPLATES = "core/templates/";

/** The project's own files come before the built-in ones, and a match in the name before others. */
function findPaths(paths: string[], search: string): string[] {
    const rank = (path: string) =>
        (isBuiltIn(path) ? 2 : 0) + (matchesSearch(fileName(path), search) ? 0 : 1);

    const found = paths.filter(
        (path) => !path.startsWith(TEMPLATES) && matchesSearch(path, search),
    );
    return [0, 1, 2, 3].flatMap((wanted) => found.filter((path) => rank(path) === wanted));
}

interface FileChooserProps {
    /** Any file, without this. */
    endings?: readonly string[];
    /** What to say if there is no such file. */
    absence?: string;
    onChoose: (path: string) => void;
}

/** A search of the project's files, which the arrows and Enter work from. */
export function FileChooser({
    endings,
    absence = "There is none yet.",
    onChoose,
}: FileChooserProps) {
    const [search, setSearch] = useState("");
    const [index, setIndex] = useState(0);
    const input = useRef<HTMLInputElement>(null);
    useLayoutEffect(() => input.current?.focus(), []);

    const found = useMemo(() => {
        const paths = (files.value ?? []).map(({ path }) => path);
        return findPaths(
            endings ? paths.filter((path) => endsWithAny(path, endings)) : paths,
            search,
        );
    }, [files.value, endings?.join(), search]);

    function handleKey(event: KeyboardEvent): void {
        const chosen = found[index];
        if (/^(Arrow(Up|Down)|Page)/.test(event.key)) {
            event.preventDefault();
            setIndex(rowAfterKey(event.key, index, found.length) ?? index);
        } else if (event.key === "Enter" && chosen !== undefined) {
            event.preventDefault();
            onChoose(chosen);
        }
    }

    function changeSearch(text: string): void {
        setSearch(text);
        setIndex(0);
    }

    return (
        <div class="file-chooser">
            <SearchBox
                value={search}
                onChange={changeSearch}
                placeholder="Find a file"
                inputRef={input}
                onKeyDown={handleKey}
            />
            {found.length === 0 ? (
                <Empty>{files.value && (search ? "No file matches." : absence)}</Empty>
            ) : (
                <List
                    label="Files"
                    items={found}
                    keyOf={(path) => path}
                    selected={found[index]}
                    onSelect={onChoose}
                >
                    {(path) => <FileLabel path={path} />}
                </List>
            )}
        </div>
    );
}

export function FileLabel({ path }: { path: string }) {
    const Icon = iconOfFile(path);
    return (
        <>
            <Icon class="dim" />
            <span>{fileName(path)}</span>
            <span class="faint clip">{folderName(path)}</span>
        </>
    );
}

interface NeedsFileProps {
    /** By default, those that the page `opens`. */
    endings?: readonly string[];
    /** Such as a button that makes a new one. */
    actions?: ComponentChildren;
    children: (path: string) => ComponentChildren;
}

/** Gives its child the route's `path`, and until there is one, has the user choose. */
export function NeedsFile({ endings, actions, children }: NeedsFileProps) {
    const { page: name, query } = route.value;
    if (query.path) {
        return <>{children(query.path)}</>;
    }

    const page = pages.find((candidate) => candidate.name === name);
    return (
        <div class="needs-file">
            <Empty icon={page?.icon} title={page?.title} actions={actions}>
                {page?.summary} Choose a file to begin.
            </Empty>
            <FileChooser endings={endings ?? page?.opens} onChoose={(path) => go(name, { path })} />
        </div>
    );
}
