import { Folder } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { unsavedDocuments } from "../../documents/documents";
import { files, isBuiltIn } from "../../link/project";
import { fileName, folderName, Tree } from "../../look";
import { iconOfFile } from "../../shell/FileChooser";

interface Entry {
    path: string;
    /** A file has none. */
    children: Entry[];
}

/** The built-in folder comes last, and other folders before files. */
function rank({ path, children }: Entry): number {
    return isBuiltIn(`${path}/`) && !path.includes("/") ? 2 : children.length > 0 ? 0 : 1;
}

function treeOf(paths: string[]): Entry[] {
    const root: Entry = { path: "", children: [] };
    const entries = new Map([["", root]]);

    function add(path: string): Entry {
        const entry = { path, children: [] };
        const parent = entries.get(folderName(path)) ?? add(folderName(path));
        parent.children.push(entry);
        entries.set(path, entry);
        return entry;
    }

    paths.forEach(add);
    for (const { children } of entries.values()) {
        children.sort((a, b) => rank(a) - rank(b));
    }
    return root.children;
}

export function FileTree({
    path,
    onChoose,
}: {
    path: string | undefined;
    onChoose: (path: string) => void;
}) {
    const roots = useMemo(
        () => treeOf((files.value ?? []).map((file) => file.path)),
        [files.value],
    );
    const unsaved = new Set(unsavedDocuments.value.map((document) => document.path));

    // A folder can be selected too, until another file is opened.
    const [folder, setFolder] = useState<{ path: string; beside: string | undefined }>();
    const selected = folder && folder.beside === path ? folder.path : path;

    function select(entry: Entry | undefined): void {
        const isFolder = entry !== undefined && entry.children.length > 0;
        setFolder(isFolder ? { path: entry.path, beside: path } : undefined);
        if (entry && !isFolder) {
            onChoose(entry.path);
        }
    }

    return roots.length === 0 ? null : (
        <Tree
            label="Files"
            roots={roots}
            closed
            childrenOf={(entry) => entry.children}
            keyOf={(entry) => entry.path}
            selected={selected === undefined ? [] : [selected]}
            onSelect={(entries) => select(entries.at(-1))}
        >
            {(entry) => {
                const Icon = entry.children.length > 0 ? Folder : iconOfFile(entry.path);
                return (
                    <>
                        <Icon class="dim" />
                        <span class="clip">{fileName(entry.path)}</span>
                        {unsaved.has(entry.path) && (
                            <span class="warning" title="Unsaved">
                                ●
                            </span>
                        )}
                    </>
                );
            }}
        </Tree>
    );
}
