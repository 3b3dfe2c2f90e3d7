// The shapes of the manipulators, as SVG in the viewport's pixels.

import type { ComponentChildren } from "preact";
import type { Point, Projection } from "../../../viewport/projection";
import { type Vec3, ZERO, addScaled, dot, normalize, subtract } from "../../../viewport/vectors";
import type { EntityNode } from "../entities/node";
import { type Box, pointOfBox } from "./boxes";
import { AXES, AXIS_NAMES, type Axis, UNIT_AXES } from "./drags";

/** Where a manipulator is drawn. `reach` is the metres that make it its usual size there. */
export interface Frame {
    readonly projection: Projection;
    readonly pivot: Vec3;
    readonly axes: readonly [Vec3, Vec3, Vec3];
    readonly reach: number;
}

export interface HandleProps {
    label: string;
    axis?: Axis;
    onPress: (event: PointerEvent) => void;
}

const RING_SEGMENTS = 48;

/** An axis that points nearly at the eye, or a plane seen nearly edge on, cannot be dragged well. */
const END_ON = 0.985;
const EDGE_ON = 0.15;

/** The line breaks off where it goes behind the camera. */
function pathThrough(projection: Projection, points: readonly Vec3[]): string {
    const seen = points.map((point) => projection.project(point));
    const steps = seen.map((point, index) =>
        point ? `${seen[index - 1] ? "L" : "M"}${point.x.toFixed(1)} ${point.y.toFixed(1)}` : "",
    );
    return steps.join("");
}

function toEye({ projection, pivot }: Frame): Vec3 {
    return normalize(subtract(projection.camera.position, pivot));
}

function otherAxes({ axes }: Pick<Frame, "axes">, axis: Axis): [Vec3, Vec3] {
    return [axes[((axis + 1) % 3) as Axis], axes[((axis + 2) % 3) as Axis]];
}

function Handle({ label, axis, onPress, children }: HandleProps & { children: ComponentChildren }) {
    const name = axis === undefined ? undefined : AXIS_NAMES[axis].toLowerCase();
    return (
        <g
            class="level-handle"
            style={{ color: name ? `var(--axis-${name})` : "white" }}
            role="button"
            aria-label={label}
            onPointerDown={onPress}
        >
            {children}
        </g>
    );
}

export function Arm(props: HandleProps & { frame: Frame; axis: Axis; tip: "arrow" | "block" }) {
    const { projection, pivot, axes, reach } = props.frame;
    const direction = axes[props.axis];
    const from = projection.project(addScaled(pivot, direction, reach * 0.16));
    const to = projection.project(addScaled(pivot, direction, reach));
    if (!from || !to || Math.abs(dot(direction, toEye(props.frame))) > END_ON) {
        return null;
    }

    const line = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return (
        <Handle {...props}>
            <line class="level-catch" {...line} />
            <line {...line} />
            <path
                class="level-tip"
                d={props.tip === "arrow" ? "M-3 -6L13 0L-3 6Z" : "M-5 -5H5V5H-5Z"}
                transform={`translate(${to.x} ${to.y}) rotate(${angle})`}
            />
        </Handle>
    );
}

/** A square between the two other axes. */
export function Pane(props: HandleProps & { frame: Frame; axis: Axis }) {
    const { projection, pivot, axes, reach } = props.frame;
    if (Math.abs(dot(axes[props.axis], toEye(props.frame))) < EDGE_ON) {
        return null;
    }

    const [first, second] = otherAxes(props.frame, props.axis);
    const corner = (along: number, across: number) =>
        addScaled(addScaled(pivot, first, along * reach), second, across * reach);
    const corners = [corner(0.3, 0.3), corner(0.52, 0.3), corner(0.52, 0.52), corner(0.3, 0.52)];
    return (
        <Handle {...props}>
            <path class="level-pane" d={`${pathThrough(projection, corners)}Z`} />
        </Handle>
    );
}

/** Only its nearer half can be caught, unless it is seen face on. */
export function Ring(props: HandleProps & { frame: Frame; axis: Axis }) {
    const { projection, pivot, reach } = props.frame;
    const [first, second] = otherAxes(props.frame, props.axis);
    const eye = toEye(props.frame);
    const nearest = Math.atan2(dot(eye, second), dot(eye, first));
    const isFaceOn = Math.hypot(dot(eye, second), dot(eye, first)) < 0.35;

    function arc(sweep: number): string {
        const points = Array.from({ length: RING_SEGMENTS + 1 }, (_, index) => {
            const angle = nearest + sweep * (index / RING_SEGMENTS - 0.5);
            const along = addScaled(pivot, first, reach * Math.cos(angle));
            return addScaled(along, second, reach * Math.sin(angle));
        });
        return pathThrough(projection, points);
    }

    const near = arc(Math.PI * (isFaceOn ? 2 : 1.1));
    return (
        <Handle {...props}>
            <path class="level-far" d={arc(2 * Math.PI)} />
            <path class="level-catch" d={near} />
            <path d={near} />
        </Handle>
    );
}

export function Knob(props: HandleProps & { at: Point | undefined }) {
    return props.at ? (
        <Handle {...props}>
            <circle class="level-catch" cx={props.at.x} cy={props.at.y} r={3} />
            <circle class="level-tip" cx={props.at.x} cy={props.at.y} r={5} />
        </Handle>
    ) : null;
}

export function BoxEdges(props: { projection: Projection; node: EntityNode; box: Box }) {
    const edges = AXES.flatMap((axis) => {
        const [first, second] = otherAxes({ axes: UNIT_AXES }, axis);
        const middles = [-1, 1].flatMap((along) =>
            [-1, 1].map((across) => addScaled(addScaled(ZERO, first, along), second, across)),
        );
        return middles.map((middle) => {
            const ends = [-1, 1].map((end) => addScaled(middle, UNIT_AXES[axis], end));
            const points = ends.map((end) => pointOfBox(props.node, props.box, end));
            return pathThrough(props.projection, points);
        });
    });
    return <path class="level-box" d={edges.join("")} />;
}
