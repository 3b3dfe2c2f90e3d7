// The project's materials, then the built-in ones.

import { useMemo, useState } from "preact/hooks";
import { unsavedDocuments } from "../../documents/documents";
import { files, isBuiltIn } from "../../link/project";
import { List, SearchBox, fileName, folderName, matchesSearch } from "../../look";

interface MaterialListProps {
    selected: string;
    onSelect: (path: string) => void;
}

export function MaterialList({ selected, onSelect }: MaterialListProps) {
    const [search, setSearch] = useState("");
    const unsaved = unsavedDocuments.value.map(({ path }) => path);

    const paths = useMemo(() => {
        const all = (files.value ?? []).map(({ path }) => path);
        const found = all.filter(
            (path) => path.endsWith(".material") && matchesSearch(path, search),
        );
        return [...found.filter((path) => !isBuiltIn(path)), ...found.filter(isBuiltIn)];
    }, [files.value, search]);

    return (
        <>
            <div class="form-search">
                <SearchBox wide placeholder="Find a material" value={search} onChange={setSearch} />
            </div>
            <List
                label="Materials"
                items={paths}
                keyOf={(path) => path}
                selected={selected}
                onSelect={onSelect}
            >
                {(path) => (
                    <>
                        <span class={isBuiltIn(path) ? "dim" : undefined}>
                            {fileName(path).replace(/\.material$/, "")}
                        </span>
                        <span class="faint clip fill">{folderName(path)}</span>
                        {unsaved.includes(path) && (
                            <span class="warning" title="Unsaved">
                                ●
                            </span>
                        )}
                    </>
                )}
            </List>
        </>
    );
}
