import { MousePointerClick } from "lucide-preact";
import { endsWithAny, fileUrl, isBuiltIn } from "../../link/project";
import { Badge, bytesText, counted, Empty, fileName, Split } from "../../look";
import { useGraph } from "../dependencies/graph";
import { Links } from "../dependencies/Links";
import { fileByPath, folderByPath, isWithin } from "./folders";
import { kindOf } from "./kinds";
import { Thumbnail } from "./Thumbnail";

const PLAYABLE = [".wav", ".ogg", ".mp3"];

function FolderDetails({ path }: { path: string }) {
    const inside = [...fileByPath.value.values()].filter((file) => isWithin(path, file.path));
    const size = inside.reduce((sum, file) => sum + file.size, 0);
    return (
        <Empty title={fileName(path)}>
            {counted(inside.length, "file")}, {bytesText(size)}
        </Empty>
    );
}

/** A larger picture of the selected file, and its neighbours in the graph. */
export function Details(props: { path: string | undefined; onChoose: (path: string) => void }) {
    const { path = "", onChoose } = props;
    const graph = useGraph();
    const file = fileByPath.value.get(path);
    if (!file) {
        return path !== "" && folderByPath.value.has(path) ? (
            <FolderDetails path={path} />
        ) : (
            <Empty icon={MousePointerClick}>Choose a file to see what uses it.</Empty>
        );
    }

    const known = graph?.files.get(path);
    const missing = graph?.missing.filter(({ user }) => user === path) ?? [];
    const time = new Date(file.modified).toLocaleString(undefined, {
        dateStyle: "medium",
        timeStyle: "short",
    });

    return (
        <>
            <section class="content-details" aria-label="Details">
                <Thumbnail path={path} size={192} />
                <h2>{fileName(path)}</h2>
                <span class="dim">
                    {kindOf(path).title} · {bytesText(file.size)} · {time}
                </span>
                <div class="row">
                    {isBuiltIn(path) && <Badge>built in</Badge>}
                    {known?.unused && <Badge tone="warning">unused</Badge>}
                    {missing.length > 0 && (
                        <span title={missing.map(({ message }) => message).join("\n")}>
                            <Badge tone="error">{counted(missing.length, "missing file")}</Badge>
                        </span>
                    )}
                </div>
                {endsWithAny(path, PLAYABLE) && (
                    <audio controls preload="none" src={fileUrl(path)} />
                )}
            </section>
            {known && (
                <Split name="content-links" side="top" size={220}>
                    <Links side="users" path={path} links={known.users} onChoose={onChoose} />
                    <Links side="uses" path={path} links={known.uses} onChoose={onChoose} />
                </Split>
            )}
        </>
    );
}
