import { Folder } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { fileName, useSize, VirtualList } from "../../look";
import { dragging, dropping, type Drops } from "./dragging";
import { folderByPath } from "./folders";
import { kindOf } from "./kinds";
import { Thumbnail } from "./Thumbnail";

interface FileGridProps {
    /** Of files and folders. */
    paths: readonly string[];
    /** When this changes, the tiles are shown from their start. */
    subject: string;
    /** The side of a picture. */
    size: number;
    selected: string | undefined;
    onSelect: (path: string) => void;
    onOpen: (path: string) => void;
    onMenu?: (path: string, event: MouseEvent) => void;
    dropsInto?: (folder: string) => Drops | undefined;
}

// Around each picture, and for the two lines of its name.
const TILE_MARGIN = 20;
const NAME_HEIGHT = 46;
const SCROLL_BAR = 16;

function Tile({ path, grid }: { path: string; grid: FileGridProps }) {
    const isFolder = folderByPath.value.has(path);
    const drops = isFolder ? grid.dropsInto?.(path) : undefined;
    const name = fileName(path);
    const dot = isFolder || !name.includes(".") ? name.length : name.lastIndexOf(".");

    return (
        <div
            class="content-tile"
            role="option"
            title={path}
            aria-label={path}
            aria-selected={path === grid.selected}
            onClick={() => grid.onSelect(path)}
            onDblClick={() => grid.onOpen(path)}
            onContextMenu={(event) => grid.onMenu?.(path, event)}
            {...dragging(path)}
            {...(drops && dropping(drops))}
        >
            {isFolder ? (
                <div class="content-folder" style={{ width: grid.size, height: grid.size }}>
                    <Folder />
                </div>
            ) : (
                <Thumbnail path={path} size={grid.size} />
            )}
            <span class="clip">{name.slice(0, dot)}</span>
            {!isFolder && (
                <small class="clip" style={{ color: kindOf(path).color }}>
                    {name.slice(dot + 1)}
                </small>
            )}
        </div>
    );
}

function indexAfterKey(key: string, index: number, columns: number): number | undefined {
    const steps: Record<string, number> = {
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -columns,
        ArrowDown: columns,
        PageUp: -5 * columns,
        PageDown: 5 * columns,
        Home: -Infinity,
        End: Infinity,
    };
    const step = steps[key];
    return step === undefined ? undefined : index < 0 && key !== "End" ? 0 : index + step;
}

/** Tiles that fill their place. Only the rows in view exist, so only those get pictures. */
export function FileGrid(props: FileGridProps) {
    const { paths, size, selected } = props;
    const element = useRef<HTMLDivElement>(null);
    const { width } = useSize(element);
    const columns = Math.max(Math.floor((width - SCROLL_BAR) / (size + TILE_MARGIN)), 1);

    const index = useMemo(() => paths.indexOf(selected ?? ""), [paths, selected]);
    const rows = useMemo(
        () => Array.from({ length: Math.ceil(paths.length / columns) }, (_, row) => row * columns),
        [paths, columns],
    );

    useLayoutEffect(() => {
        if (index < 0) {
            element.current?.firstElementChild?.scrollTo(0, 0);
        }
    }, [props.subject]);

    function handleKey(event: KeyboardEvent): void {
        const wanted = indexAfterKey(event.key, index, columns);
        const next = paths[Math.max(Math.min(wanted ?? 0, paths.length - 1), 0)];
        if (wanted !== undefined && next !== undefined) {
            event.preventDefault();
            props.onSelect(next);
        } else if (event.key === "Enter" && selected !== undefined && index >= 0) {
            event.preventDefault();
            props.onOpen(selected);
        }
    }

    return (
        <div class="content-grid column fill" ref={element} style={{ "--columns": columns }}>
            {width > 0 && (
                <VirtualList
                    label="Files"
                    role="listbox"
                    items={rows}
                    rowHeight={size + NAME_HEIGHT}
                    spareRows={1}
                    reveal={index < 0 ? undefined : Math.floor(index / columns)}
                    onKeyDown={handleKey}
                >
                    {(first) => (
                        <div key={first} class="content-row" role="presentation">
                            {paths.slice(first, first + columns).map((path) => (
                                <Tile key={path} path={path} grid={props} />
                            ))}
                        </div>
                    )}
                </VirtualList>
            )}
        </div>
    );
}

/** Lets the down arrow and Enter lead from a search box to the tiles of the same `parent`. */
export function enterGrid(event: KeyboardEvent, parent: HTMLElement | null): boolean {
    const leadsOn = event.key === "ArrowDown" || event.key === "Enter";
    if (leadsOn) {
        event.preventDefault();
        parent?.querySelector<HTMLElement>(".content-grid [role=listbox]")?.focus();
    }
    return leadsOn;
}
