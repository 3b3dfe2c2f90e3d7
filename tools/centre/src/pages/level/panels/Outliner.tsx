// The file's entities as a tree, to search, select and rearrange.

import { useComputed, useSignal } from "@preact/signals";
import { CircleAlert, Eye, EyeOff, ListTree } from "lucide-preact";
import { type DropPlace, Empty, Panel, SearchBox, Tree, classes } from "../../../look";
import { counted, matchesSearch } from "../../../look";
import { openCommandMenu, toggleParts } from "../commands";
import type { EntityEditor } from "../editor";
import { frameSelection, reparent } from "../edits/actions";
import { canReparent } from "../edits/structure";
import { kindOf, labelOf, stemOf } from "../entities/kinds";
import { type EntityNode, isWritten } from "../entities/node";

function wordsOf(node: EntityNode): string {
    const tags = JSON.stringify(node.value.tags ?? "");
    return [labelOf(node), node.unit, tags, ...node.components].join(" ");
}

/** The parts of a placed unit would drown a level, so they are listed only on request. */
function listedChildren(editor: EntityEditor, node: EntityNode): readonly EntityNode[] {
    const opened = editor.openedUnits.peek();
    const isOpened =
        opened.size > 0 && [node, ...node.ancestors()].some(({ id }) => opened.has(id));
    if (editor.isUnit || isOpened) {
        return node.children;
    }

    const hasText = node.written[node.listKey] !== undefined || node.written.sockets !== undefined;
    return hasText ? node.children.filter(isWritten) : [];
}

function move(editor: EntityEditor, nodes: EntityNode[], target: EntityNode, place: DropPlace) {
    const parent = place === "inside" ? target : target.parent;
    if (!parent || !isWritten(parent) || !canReparent(nodes, parent)) {
        return;
    }

    const from = parent.children.indexOf(target) + (place === "after" ? 1 : 0);
    const before = parent.children.slice(from).find((sibling) => sibling.isOwn);
    reparent(editor, nodes, parent, place === "inside" ? undefined : before);
}

function Row(props: { editor: EntityEditor; node: EntityNode; isFaulty: boolean }) {
    const { editor, node } = props;
    const { icon: Icon, tone } = kindOf(node);
    const isFileItself = node.parent === undefined;
    const label = isFileItself && !node.name ? stemOf(editor.document.path) : labelOf(node);
    const hasParts = !editor.isUnit && node.isOwn && node.unit !== "" && node.hasChildren;
    const isHidden = editor.hiddenIds.value.has(node.id);
    const isDim = (!node.name && !isFileItself) || editor.isHidden(node);
    const look = [isDim && "dim", !node.path && "level-part"] as const;

    return (
        <>
            <Icon class={`level-${tone}`} />
            <span class={classes("clip", ...look, node.isRemoved && "level-removed")}>{label}</span>
            {props.isFaulty && <CircleAlert class="error" aria-label="Has a problem" />}
            {node.fromAbove && node.path && !node.isRemoved && (
                <span class="faint">overridden</span>
            )}
            {hasParts && (
                <button
                    class="level-parts"
                    tabIndex={-1}
                    title="List its unit's parts"
                    aria-pressed={editor.openedUnits.value.has(node.id)}
                    onClick={() => toggleParts(editor, node)}
                    onDblClick={(event) => event.stopPropagation()}
                >
                    <ListTree />
                </button>
            )}
            {node.path && (
                <button
                    class="level-parts"
                    tabIndex={-1}
                    title="Hide in the editor"
                    aria-pressed={isHidden}
                    onClick={() => editor.toggleHidden([node])}
                    onDblClick={(event) => event.stopPropagation()}
                >
                    {isHidden ? <EyeOff /> : <Eye />}
                </button>
            )}
        </>
    );
}

export function Outliner({ editor }: { editor: EntityEditor }) {
    const search = useSignal("");
    const all = useComputed(() => editor.root.value.writtenDescendants());

    // A new array whenever what is listed may have changed, since that is what tells the tree.
    const listed = useComputed(() => {
        const root = editor.root.value;
        const top = editor.isUnit ? [root] : [...root.children];
        const words = search.value.trim();
        const roots = words ? all.value.filter((node) => matchesSearch(wordsOf(node), words)) : top;
        return { roots, isFlat: words !== "", opened: editor.openedUnits.value };
    });

    const faulty = useComputed(() => {
        const paths = editor.document.problems.value.flatMap(({ keyPath }) =>
            keyPath ? [keyPath] : [],
        );
        const nodes = paths.map((path) => editor.root.value.at(path));
        return new Set(nodes.flatMap((node) => [node, ...node.ancestors()]));
    });

    const { roots, isFlat } = listed.value;
    const count = (
        <span class="faint level-count">{counted(all.value.length, "entity", "entities")}</span>
    );
    return (
        <Panel title="Outliner" actions={!editor.isUnit && count}>
            <div class="row level-search">
                <SearchBox
                    wide
                    placeholder="Name, component or tag"
                    value={search.value}
                    onChange={(text) => (search.value = text)}
                />
            </div>
            {roots.length === 0 ? (
                <Empty>
                    {isFlat
                        ? "Nothing matches."
                        : "Nothing is here yet. Add a floor, or drag in a unit from below."}
                </Empty>
            ) : (
                <Tree<EntityNode>
                    label="Entities"
                    roots={roots}
                    childrenOf={(node) => (isFlat ? [] : listedChildren(editor, node))}
                    keyOf={(node) => node.id}
                    selected={editor.selectedIds.value}
                    closed={!editor.isUnit && all.value.length > 30}
                    onSelect={(nodes) => editor.select(nodes)}
                    onOpen={() => void frameSelection(editor)}
                    onMenu={(_, event) => openCommandMenu(editor, event)}
                    onMove={(nodes, target, place) => move(editor, nodes, target, place)}
                >
                    {(node) => (
                        <Row editor={editor} node={node} isFaulty={faulty.value.has(node)} />
                    )}
                </Tree>
            )}
        </Panel>
    );
}
