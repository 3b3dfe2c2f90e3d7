import { ChevronRight, Folder as FolderIcon, House, Package } from "lucide-preact";
import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { project } from "../../link/project";
import { Button, fileName, Tree } from "../../look";
import { dropping, type Drops } from "./dragging";
import { type Folder, folderByPath } from "./folders";

interface FoldersProps {
    folder: string;
    onChoose: (folder: string) => void;
}

interface FolderTreeProps extends FoldersProps {
    onMenu: (folder: string, event: MouseEvent) => void;
    dropsInto: (folder: string) => Drops | undefined;
}

function titleOf(path: string): string {
    if (path === "") {
        return project.value?.name ?? "Project";
    }
    return path === "core" ? "Built in" : fileName(path);
}

/** The project's folders are listed flat beneath it, so that they start in view and closed. */
export function FolderTree({ folder, onChoose, onMenu, dropsInto }: FolderTreeProps) {
    const roots = useMemo(() => {
        const [own, builtIn] = ["", "core"].map((path) => folderByPath.value.get(path));
        const top = own ? [{ ...own, folders: [] }, ...own.folders] : [];
        return builtIn ? [...top, builtIn] : top;
    }, [folderByPath.value]);

    function row({ path }: Folder) {
        const Icon = path === "" ? House : path === "core" ? Package : FolderIcon;
        const drops = dropsInto(path);
        return (
            <div class="row fill content-branch" {...(drops && dropping(drops))}>
                <Icon class="dim" />
                <span class="clip">{titleOf(path)}</span>
            </div>
        );
    }

    return (
        <Tree
            label="Folders"
            closed
            roots={roots}
            childrenOf={(node) => node.folders}
            keyOf={(node) => node.path}
            selected={[folder]}
            onSelect={(nodes) => onChoose(nodes.at(-1)?.path ?? folder)}
            onMenu={(node, event) => onMenu(node.path, event)}
        >
            {row}
        </Tree>
    );
}

export function Breadcrumbs({ folder, onChoose }: FoldersProps) {
    const names = folder === "" ? [] : folder.split("/");
    const paths = names.map((_, index) => names.slice(0, index + 1).join("/"));

    return (
        <nav class="content-breadcrumbs" aria-label="Folder">
            {(names[0] === "core" ? paths : ["", ...paths]).map((path, index) => (
                <Fragment key={path}>
                    {index > 0 && <ChevronRight class="faint" />}
                    <Button look="quiet" onClick={() => onChoose(path)}>
                        {titleOf(path)}
                    </Button>
                </Fragment>
            ))}
        </nav>
    );
}
