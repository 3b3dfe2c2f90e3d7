// The handles that move, rotate, scale and resize the selection, drawn over the picture.

import { useComputed, useSignal } from "@preact/signals";
import type { Point, Projection } from "../../../viewport/projection";
import { ZERO, add, dot, subtract, times } from "../../../viewport/vectors";
import { useView } from "../../../viewport/view";
import type { EntityEditor } from "../editor";
import { movable, slideOverSurfaces } from "../edits/placing";
import { preferences } from "../preferences";
import { type Box, type EntityBox, boxOf, dragFace, pointOfBox } from "./boxes";
import { startDrag } from "./dragging";
import { AXES, AXIS_NAMES, type Axis, type Drag, type Grip, type Step, UNIT_AXES } from "./drags";
import { gripOf, moveAcross, moveAlong, scaleAlong, scaleEvenly, turnAbout } from "./drags";
import { Arm, BoxEdges, type Frame, Knob, Pane, Ring } from "./handles";

const REACH_PIXELS = 84;
const PLANE_NAMES = ["Y and Z", "X and Z", "X and Y"] as const;
const FACE_NAMES = [
    ["left", "right"],
    ["bottom", "top"],
    ["front", "back"],
] as const;

/** Makes the handler that starts a drag. */
type Starter = (begin: (start: Point) => Drag) => (event: PointerEvent) => void;

interface HandlesProps {
    editor: EntityEditor;
    grip: Grip;
    frame: Frame;
    starts: Starter;
}

type AxisDrag = (grip: Grip, projection: Projection, start: Point, axis: Axis) => Drag;

function axisProps({ grip, frame, starts }: HandlesProps, axis: Axis, drag: AxisDrag) {
    return { frame, axis, onPress: starts((start) => drag(grip, frame.projection, start, axis)) };
}

function MoveHandles(props: HandlesProps) {
    const { editor, grip, frame, starts } = props;
    const view = useView();
    return (
        <>
            {AXES.map((axis) => (
                <Pane
                    key={axis}
                    label={`Move along ${PLANE_NAMES[axis]}`}
                    {...axisProps(props, axis, moveAcross)}
                />
            ))}
            {AXES.map((axis) => (
                <Arm
                    key={axis}
                    tip="arrow"
                    label={`Move along ${AXIS_NAMES[axis]}`}
                    {...axisProps(props, axis, moveAlong)}
                />
            ))}
            <Knob
                label="Slide over surfaces"
                at={frame.projection.project(frame.pivot)}
                onPress={starts(() => slideOverSurfaces(editor, view, grip))}
            />
        </>
    );
}

function RotateHandles(props: HandlesProps) {
    return (
        <>
            {AXES.map((axis) => (
                <Ring
                    key={axis}
                    label={`Rotate about ${AXIS_NAMES[axis]}`}
                    {...axisProps(props, axis, turnAbout)}
                />
            ))}
        </>
    );
}

function ScaleHandles(props: HandlesProps) {
    const { grip, frame, starts } = props;
    return (
        <>
            {AXES.map((axis) => (
                <Arm
                    key={axis}
                    tip="block"
                    label={`Scale along ${AXIS_NAMES[axis]}`}
                    {...axisProps(props, axis, scaleAlong)}
                />
            ))}
            <Knob
                label="Scale evenly"
                at={frame.projection.project(frame.pivot)}
                onPress={starts((start) => scaleEvenly(grip, start))}
            />
        </>
    );
}

function FaceHandles(props: HandlesProps & { box: EntityBox; shown: Box }) {
    const { box, shown, starts } = props;
    const { projection } = props.frame;
    const centre = pointOfBox(box.node, shown, ZERO);
    const faces = AXES.flatMap((axis) =>
        FACE_NAMES[axis].map((name, index) => {
            const side = 2 * index - 1;
            const middle = pointOfBox(box.node, shown, times(UNIT_AXES[axis], side));
            const toEye = subtract(projection.camera.position, middle);
            return { axis, name, side, middle, isBehind: dot(subtract(middle, centre), toEye) < 0 };
        }),
    );

    // Where two knobs overlap, it is the one on a face that is seen that gets the pointer.
    faces.sort((left, right) => Number(right.isBehind) - Number(left.isBehind));
    return (
        <>
            <BoxEdges projection={projection} node={box.node} box={shown} />
            {faces.map((face) => (
                <g key={face.name} opacity={face.isBehind ? 0.45 : 1}>
                    <Knob
                        label={`Move the ${face.name} face`}
                        axis={face.axis}
                        at={projection.project(face.middle)}
                        onPress={starts((start) => dragFace(box, projection, start, face))}
                    />
                </g>
            ))}
        </>
    );
}

const HANDLES = { move: MoveHandles, rotate: RotateHandles, scale: ScaleHandles };

export function Manipulator({ editor }: { editor: EntityEditor }) {
    const view = useView();
    const progress = useSignal<Step | undefined>(undefined);
    const grip = useComputed(() => {
        const { isLocal, mode } = preferences.value;
        return gripOf(movable(editor.selection.value), isLocal || mode === "scale");
    }).value;
    if (!grip) {
        return null;
    }

    const { mode } = preferences.value;
    const schema = editor.schema.value;
    const step = progress.value;
    const projection = view.projection.value;
    const pivot = add(grip.pivot, step?.offset ?? ZERO);
    const reach = REACH_PIXELS * projection.metresPerPixel(pivot);
    const frame = { projection, pivot, axes: grip.axes, reach };

    const starts: Starter = (begin) => (event) =>
        startDrag(event, { editor, view, progress, begin });
    const props = { editor, grip, frame, starts };
    const box = mode === "resize" && schema ? boxOf(grip.leader, schema) : undefined;
    const Handles = mode === "resize" || reach <= 0 ? undefined : HANDLES[mode];
    const unboxed = "Only built-in solids, colliders, triggers and the like have faces to drag.";
    const readout = mode === "resize" && !box ? unboxed : step?.readout;

    return (
        <>
            <svg class="level-manipulator">
                {Handles && <Handles {...props} />}
                {box && <FaceHandles {...props} box={box} shown={step?.box ?? box} />}
            </svg>
            {readout && <output class="level-readout">{readout}</output>}
        </>
    );
}
