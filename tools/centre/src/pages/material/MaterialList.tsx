// The project's materials, then the built-in ones.

import { Palette } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { unsavedDocuments } from "../../documents/documents";
import { files, isBuiltIn } from "../../link/project";
import { List, SearchBox, fileName, matchesSearch } from "../../look";
import { Thumbnail } from "../content/Thumbnail";

interface MaterialListProps {
    selected: string;
    onSelect: (path: string) => void;
}

export function MaterialList({ selected, onSelect }: MaterialListProps) {
    const [search, setSearch] = useState("");
    const unsaved = unsavedDocuments.value.map(({ path }) => path);

    const paths = useMemo(() => {
        const all = (files.value ?? [])
            .map(({ path }) => path)
            .filter((path) => !path.startsWith("core/templates/"));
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
                rowHeight={34}
                items={paths}
                keyOf={(path) => path}
                selected={selected}
                onSelect={onSelect}
            >
                {(path) => (
                    <>
                        {isBuiltIn(path) ? (
                            <Palette class="material-icon faint" />
                        ) : (
                            <Thumbnail path={path} size={28} />
                        )}
                        <span class={isBuiltIn(path) ? "clip fill dim" : "clip fill"} title={path}>
                            {fileName(path).replace(/\.material$/, "")}
                        </span>
                        {isBuiltIn(path) && <span class="faint">built in</span>}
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
