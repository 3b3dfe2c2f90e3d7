// The viewport of the level and unit editors: picking, dropping files, and what is drawn over it.

import { Cuboid, Grid3x3, Shapes } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../../../look";
import type { ViewCamera } from "../../../viewport/camera";
import { pointIn } from "../../../viewport/pointer";
import { Viewport } from "../../../viewport/Viewport";
import { PATH_DRAG_TYPE } from "../../../forms/fields/PathInput";
import { openAddMenu, openCommandMenu } from "../commands";
import type { EntityEditor } from "../editor";
import { frameSelection } from "../edits/actions";
import { placeFile } from "../edits/placing";
import { Manipulator } from "../manipulator/Manipulator";
import { prefer, preferences } from "../preferences";
import { Markers } from "./Markers";

function HelperToggles({ editor }: { editor: EntityEditor }) {
    const { showsGrid, showsShapes, showsColliders } = preferences.value;
    return (
        <>
            <Button
                icon={Grid3x3}
                title="Show the grid"
                shortcut="G"
                pressed={showsGrid}
                onClick={() => prefer({ showsGrid: !showsGrid })}
            />
            <Button
                icon={Shapes}
                title="Show lights, cameras, triggers and sounds"
                shortcut="H"
                pressed={showsShapes}
                onClick={() => prefer({ showsShapes: !showsShapes })}
            />
            {!editor.isUnit && (
                <Button
                    icon={Cuboid}
                    title="Show colliders"
                    shortcut="C"
                    pressed={showsColliders}
                    onClick={() => prefer({ showsColliders: !showsColliders })}
                />
            )}
        </>
    );
}

/** On what is selected it offers the commands, and elsewhere things to add there. */
async function showMenu(editor: EntityEditor, event: MouseEvent): Promise<void> {
    const { view } = editor;
    if (!view?.element) {
        return;
    }

    const at = pointIn(view.element, event);
    const keys = (await view.pick(at))?.keys;
    const [node] = editor.nodesAt(keys ? [keys] : []);
    const selection = editor.selection.peek();
    if (node && [node, ...node.ancestors()].some((each) => selection.includes(each))) {
        openCommandMenu(editor, event);
    } else {
        openAddMenu(editor, event, at);
    }
}

export function Scene(props: {
    editor: EntityEditor;
    camera: ViewCamera;
    children?: ComponentChildren;
}) {
    const { editor } = props;

    function allowDrop(event: DragEvent): void {
        if (event.dataTransfer?.types.includes(PATH_DRAG_TYPE)) {
            event.preventDefault();
        }
    }

    function drop(event: DragEvent & { currentTarget: HTMLElement }): void {
        const path = event.dataTransfer?.getData(PATH_DRAG_TYPE);
        if (path) {
            event.preventDefault();
            editor.view?.element?.focus();
            void placeFile(editor, path, pointIn(event.currentTarget, event));
        }
    }

    return (
        <div class="level-scene" onDragOver={allowDrop} onDrop={drop}>
            <Viewport
                engine={editor.engine}
                show={editor.document.path}
                camera={props.camera}
                tools={<HelperToggles editor={editor} />}
                onShown={(_, view) => (editor.staging.value = { view })}
                onPick={(hit, event) =>
                    editor.choose(editor.nodesAt(hit?.keys ? [hit.keys] : []), event)
                }
                onPickBox={(paths, event) => {
                    const shown = editor.nodesAt(paths).filter((node) => !editor.isHidden(node));
                    editor.choose(shown, event);
                }}
                onMenu={(event) => void showMenu(editor, event)}
                onFrame={() => frameSelection(editor)}
            >
                <Markers editor={editor} />
                <Manipulator editor={editor} />
            </Viewport>
            {props.children}
        </div>
    );
}
