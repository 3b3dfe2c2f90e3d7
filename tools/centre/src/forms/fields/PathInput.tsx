// The path of a file in the project: type it, choose it from a list, or drop a file on it.

import { ChevronDown, SquareArrowOutUpRight } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { endsWithAny, files, isBuiltIn } from "../../link/project";
import { List, SearchBox, fileName, folderName, matchesSearch, rowAfterKey } from "../../look";
import { routeToFile } from "../../shell/route";
import { Popover } from "./Popover";
import { useTyping } from "./typing";

export const PATH_DRAG_TYPE = "application/x-cirrate-path";

export interface PathInputProps {
    /** Undefined shows the placeholder. */
    value: string | undefined;
    onChange: (path: string) => void;
    /** The endings of the files that are offered. Any, by default. */
    extensions?: readonly string[] | undefined;
    label?: string | undefined;
    placeholder?: string | undefined;
}

function suits(path: string, extensions: readonly string[] | undefined): boolean {
    return !extensions?.length || endsWithAny(path, extensions);
}

/** The file behind a resource's name, which may have options, a part, or no ending if built in. */
export function fileNamedBy(name: string, extensions?: readonly string[]): string | undefined {
    const path = name.replace(/[?|].*/, "");
    const candidates = [path, ...(extensions ?? []).map((ending) => path + ending)];
    return files.value?.find((file) => candidates.includes(file.path))?.path;
}

function FilePicker({ extensions, onChange }: PathInputProps) {
    const [search, setSearch] = useState("");
    const [index, setIndex] = useState(0);
    const all = files.value;

    const paths = useMemo(() => {
        const found = (all ?? [])
            .map(({ path }) => path)
            .filter((path) => suits(path, extensions) && matchesSearch(path, search));
        return [...found.filter((path) => !isBuiltIn(path)), ...found.filter(isBuiltIn)];
    }, [all, search]);

    function onKeyDown(event: KeyboardEvent): void {
        const chosen = paths[index];
        if (event.key === "Enter" && chosen !== undefined) {
            event.preventDefault();
            onChange(chosen);
        } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
            event.preventDefault();
            setIndex(rowAfterKey(event.key, index, paths.length) ?? index);
        }
    }

    function find(text: string): void {
        setSearch(text);
        setIndex(0);
    }

    return (
        <div class="path-picker">
            <SearchBox
                wide
                placeholder="Find a file"
                value={search}
                onChange={find}
                onKeyDown={onKeyDown}
            />
            {paths.length === 0 ? (
                <p class="dim">No such file. It takes {extensions?.join(" ") ?? "any kind"}.</p>
            ) : (
                <List
                    label="Files"
                    items={paths}
                    keyOf={(path) => path}
                    selected={paths[index]}
                    onSelect={onChange}
                >
                    {(path) => (
                        <>
                            <span>{fileName(path)}</span>
                            <span class="faint clip">{folderName(path)}</span>
                        </>
                    )}
                </List>
            )}
        </div>
    );
}

export function PathInput(props: PathInputProps) {
    const { value, extensions, label = "File" } = props;
    const [isOpen, setOpen] = useState(false);
    const commit = (text: string) => props.onChange(text.trim().replaceAll("\\", "/"));
    const { inputProps, type } = useTyping({ text: value ?? "", commit });

    const all = files.value;
    const file = useMemo(() => value && fileNamedBy(value, extensions), [value, all]);

    function choose(path: string): void {
        setOpen(false);
        type(undefined);
        props.onChange(path);
    }

    function allowDrop(event: DragEvent): void {
        if (event.dataTransfer?.types.includes(PATH_DRAG_TYPE)) {
            event.preventDefault();
        }
    }

    function drop(event: DragEvent): void {
        const path = event.dataTransfer?.getData(PATH_DRAG_TYPE);
        if (path) {
            event.preventDefault();
            choose(path);
        }
    }

    return (
        <span class="field-box field-path" onDragOver={allowDrop} onDrop={drop}>
            <input
                {...inputProps}
                aria-label={label}
                title={value}
                placeholder={props.placeholder}
            />
            {file && (
                <a
                    class="form-button"
                    href={routeToFile(file)}
                    title={`Open ${file}`}
                    tabIndex={-1}
                >
                    <SquareArrowOutUpRight />
                </a>
            )}
            <button
                type="button"
                class="form-button"
                aria-label={`Choose ${label}`}
                aria-expanded={isOpen}
                onClick={() => setOpen(!isOpen)}
            >
                <ChevronDown />
            </button>
            {isOpen && (
                <Popover label={`${label} picker`} onClose={() => setOpen(false)}>
                    <FilePicker {...props} onChange={choose} />
                </Popover>
            )}
        </span>
    );
}
