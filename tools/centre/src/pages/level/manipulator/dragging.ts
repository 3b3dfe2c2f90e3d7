// Runs one drag of a manipulator. The engine's entities follow the pointer directly, which needs no
// compile, and the text is written once, when the button is let go.

import type { Signal } from "@preact/signals";
import { latestOnly } from "../../../viewport/latest";
import { followDrag, pointIn } from "../../../viewport/pointer";
import type { Point } from "../../../viewport/projection";
import type { View } from "../../../viewport/view";
import type { EntityEditor } from "../editor";
import { setPoses } from "../edits/structure";
import { poseOf } from "../entities/poses";
import { preferences } from "../preferences";
import type { Drag, Snap, Step } from "./drags";

/** Ctrl does the opposite of what the toolbar says. */
function snapFor(event: PointerEvent): Snap {
    const { snaps, metresStep, degreesStep } = preferences.peek();
    const isOn = snaps !== (event.ctrlKey || event.metaKey);
    return { metres: isOn ? metresStep : 0, degrees: isOn ? degreesStep : 0 };
}

function showPoses({ engine }: EntityEditor, poses: Step["poses"]): Promise<unknown> {
    const list = [...poses].map(([node, pose]) => ({ keys: node.path, ...pose }));
    return list.length === 0 ? Promise.resolve() : engine.call("editor.pose", [list]);
}

/** If the text has changed under the drag, its paths may name other entities by now. */
function commit(editor: EntityEditor, step: Step, textAtStart: string): boolean {
    const { document } = editor;
    if (document.text.peek() !== textAtStart) {
        return false;
    }

    document.transaction(() => {
        setPoses(document, step.poses);
        document.setAll(step.changes ?? []);
    });
    return document.text.peek() !== textAtStart;
}

export interface DragStart {
    readonly editor: EntityEditor;
    readonly view: View;
    /** Holds where the drag has got to, while it lasts. */
    readonly progress: Signal<Step | undefined>;
    readonly begin: (start: Point) => Drag;
}

export function startDrag(press: PointerEvent, { editor, view, progress, begin }: DragStart): void {
    const { element } = view;
    if (!element || press.button !== 0 || press.altKey) {
        return;
    }

    press.stopPropagation();
    element.focus();
    const drag = begin(pointIn(element, press));
    const textAtStart = editor.document.text.peek();
    const stepAt = async (event: PointerEvent) => drag(pointIn(element, event), snapFor(event));
    let isOver = false;

    const follow = latestOnly(async (event: PointerEvent) => {
        const step = await stepAt(event);
        if (step && !isOver) {
            progress.value = step;
            await showPoses(editor, step.poses);
        }
    });

    async function finish(release: PointerEvent | undefined): Promise<void> {
        isOver = true;
        const shown = progress.peek();
        const step = release && ((await stepAt(release).catch(() => undefined)) ?? shown);
        progress.value = undefined;

        // An edit applies only what differs from the old text, and not from what was last shown.
        const isKept = step !== undefined && commit(editor, step, textAtStart);
        const nodes = [...(shown?.poses.keys() ?? [])];
        const before = new Map(nodes.map((node) => [node, poseOf(node)]));
        await showPoses(editor, isKept ? step.poses : before);
    }

    followDrag(element, press, {
        move: follow,
        end: (release, hasMoved) => void finish(hasMoved ? release : undefined),
    });
}
