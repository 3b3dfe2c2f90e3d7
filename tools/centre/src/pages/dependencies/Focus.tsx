import { ChevronRight, FolderOpen, SquarePen, Trash2 } from "lucide-preact";
import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { Button, bytesText, counted, fileName, Split } from "../../look";
import { go, openFile, routeTo } from "../../shell/route";
import { deleteFiles } from "../content/actions";
import { fileByPath } from "../content/folders";
import { Thumbnail } from "../content/Thumbnail";
import { chainTo, closureOf, type Graph, type GraphFile } from "./graph";
import { Links } from "./Links";

function Reason({ graph, file }: { graph: Graph; file: GraphFile }) {
    const chain = useMemo(() => chainTo(graph, file.path), [graph, file]);
    if (file.root) {
        return <span class="dim">The engine finds it by where it lies.</span>;
    }
    if (chain.length === 0) {
        return (
            <span class={file.unused ? "warning" : "dim"}>
                Neither the game nor its tests lead to it.
            </span>
        );
    }

    return (
        <nav class="dependencies-chain" aria-label="Why it is used">
            {chain.map((path, index) => (
                <Fragment key={path}>
                    {index > 0 && <ChevronRight class="faint" />}
                    <a href={routeTo("dependencies", { path })} title={path}>
                        {fileName(path)}
                    </a>
                </Fragment>
            ))}
        </nav>
    );
}

/** One file: why it is in the game, what it brings with it, and its neighbours on both sides. */
export function Focus({ graph, file }: { graph: Graph; file: GraphFile }) {
    const { path } = file;
    const closure = useMemo(() => [...closureOf(graph, path)], [graph, path]);
    const sizeOf = (each: string) => fileByPath.value.get(each)?.size ?? 0;
    const wholeSize = closure.reduce((sum, each) => sum + sizeOf(each), 0);
    const choose = (chosen: string) => go("dependencies", { path: chosen });

    return (
        <>
            <header class="dependencies-focus">
                <Thumbnail path={path} size={96} />
                <div class="column fill">
                    <h2 class="clip">{path}</h2>
                    <Reason graph={graph} file={file} />
                    <span class="dim">
                        {bytesText(sizeOf(path))}
                        {closure.length > 1 &&
                            `, or ${bytesText(wholeSize)} with the ` +
                                `${counted(closure.length - 1, "file")} that it leads to`}
                    </span>
                    <div class="row">
                        <Button icon={SquarePen} onClick={() => openFile(path)}>
                            Open
                        </Button>
                        <Button icon={FolderOpen} onClick={() => go("content", { path })}>
                            Show in folder
                        </Button>
                        {file.unused && (
                            <Button
                                icon={Trash2}
                                shortcut="Delete"
                                onClick={() => deleteFiles([path])}
                            >
                                Delete
                            </Button>
                        )}
                    </div>
                </div>
            </header>
            <Split name="dependencies-sides" side="top" size={280}>
                <Links side="users" path={path} links={file.users} onChoose={choose} />
                <Links side="uses" path={path} links={file.uses} onChoose={choose} />
            </Split>
        </>
    );
}
