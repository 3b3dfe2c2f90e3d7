// Icons in the viewport for what has no mesh to click on, such as lights, sounds and sockets.

import { useComputed } from "@preact/signals";
import { classes } from "../../../look";
import { useView } from "../../../viewport/view";
import type { EntityEditor } from "../editor";
import { kindOf, labelOf } from "../entities/kinds";
import type { EntityNode } from "../entities/node";
import { worldPosition } from "../entities/poses";
import { preferences } from "../preferences";

/** More would hide the level, so only the nearest are shown. */
const MOST_MARKERS = 100;

/** What has never been given a place, such as the sky, would only pile up at the origin. */
function needsMarker(node: EntityNode): boolean {
    const isPlaced = node.role === "socket" || node.written.position !== undefined;
    const isGroup = node.components.length === 0 && node.hasChildren;
    return isPlaced && !node.isRemoved && !isGroup && !node.hasMeshWithin();
}

export function Markers({ editor }: { editor: EntityEditor }) {
    const view = useView();
    const marked = useComputed(() => {
        const all = editor.root.value.writtenDescendants();
        const nodes = all.filter(
            (node) => !node.has("mesh") && needsMarker(node) && !editor.isHidden(node),
        );
        return nodes.map((node) => ({ node, position: worldPosition(node) }));
    });
    if (!preferences.value.showsShapes) {
        return null;
    }

    const projection = view.projection.value;
    const seen = marked.value.flatMap(({ node, position }) => {
        const at = projection.project(position);
        const isSeen = at && projection.contains(at);
        return isSeen ? [{ node, at, depth: projection.metresPerPixel(position) }] : [];
    });
    const nearest = seen.sort((left, right) => left.depth - right.depth).slice(0, MOST_MARKERS);
    const selected = new Set(editor.selectedIds.value);

    function press(node: EntityNode, event: PointerEvent): void {
        if (event.button === 0 && !event.altKey) {
            event.stopPropagation();
            editor.choose([node], event);
        }
    }

    return (
        <div class="level-markers">
            {nearest.reverse().map(({ node, at }) => {
                const { icon: Icon, tone } = kindOf(node);
                return (
                    <span
                        key={node.id}
                        class={classes(`level-${tone}`, selected.has(node.id) && "selected")}
                        style={{ translate: `${at.x}px ${at.y}px` }}
                        title={labelOf(node)}
                        onPointerDown={(event) => press(node, event)}
                    >
                        <Icon />
                    </span>
                );
            })}
        </div>
    );
}
