import { useEffect, useState } from "preact/hooks";
import { Badge, Empty, List, Panel, Spacer } from "../../look";
import { routeToFile } from "../../shell/route";
import { KindLabel } from "../content/KindLabel";
import type { Link } from "./graph";

const MANNERS = {
    pattern: "Only a part of its path is written: a script adds the rest, or a folder is named.",
    import: "The importer finds it by name.",
    companion: "Import settings, or a variant for a language.",
};

interface LinksProps {
    side: "uses" | "users";
    /** The file that they are the uses or the users of. */
    path: string;
    links: readonly Link[];
    onChoose: (path: string) => void;
}

/** One side of a file's place in the graph. A line's number leads to where the use is written. */
export function Links({ side, path, links, onChoose }: LinksProps) {
    const title = side === "uses" ? "Uses" : "Used by";
    const [selected, setSelected] = useState<string>();
    useEffect(() => setSelected(undefined), [path]);

    function row(link: Link) {
        const user = side === "uses" ? path : link.path;
        return (
            <>
                <KindLabel path={link.path} />
                <Spacer />
                {link.by !== "path" && (
                    <span title={MANNERS[link.by]}>
                        <Badge>{link.by}</Badge>
                    </span>
                )}
                {link.line > 0 && (
                    <a
                        href={routeToFile(user, link.line, link.column)}
                        title={`Open ${user} there`}
                    >
                        line {link.line}
                    </a>
                )}
            </>
        );
    }

    return (
        <Panel title={title} actions={<span class="dim padded">{links.length}</span>}>
            {links.length === 0 ? (
                <Empty>{side === "uses" ? "It names no file." : "No file names it."}</Empty>
            ) : (
                <List
                    label={title}
                    items={links}
                    keyOf={(link) => link.path}
                    selected={selected}
                    onSelect={(link) => setSelected(link.path)}
                    onOpen={(link) => onChoose(link.path)}
                >
                    {row}
                </List>
            )}
        </Panel>
    );
}
