// Shows which way the world's axes point. A click on one looks along it.

import { inverse, rotate } from "./rotations";
import type { Vec3 } from "./vectors";
import { useView } from "./view";

interface End {
    axis: "x" | "y" | "z";
    direction: Vec3;
    side: string;
    pitch: number;
    yaw: number;
}

const ENDS: readonly End[] = [
    { axis: "x", direction: [1, 0, 0], side: "the right", pitch: 0, yaw: 90 },
    { axis: "x", direction: [-1, 0, 0], side: "the left", pitch: 0, yaw: -90 },
    { axis: "y", direction: [0, 1, 0], side: "above", pitch: -90, yaw: 0 },
    { axis: "y", direction: [0, -1, 0], side: "below", pitch: 90, yaw: 0 },
    { axis: "z", direction: [0, 0, 1], side: "the front", pitch: 0, yaw: 0 },
    { axis: "z", direction: [0, 0, -1], side: "behind", pitch: 0, yaw: 180 },
];

const REACH = 24;

export function Compass() {
    const { camera } = useView();
    const toView = inverse(camera.pose.value.rotation);
    const ends = ENDS.map((end) => ({ ...end, seen: rotate(toView, end.direction) }));
    ends.sort((left, right) => left.seen[2] - right.seen[2]);

    return (
        <svg class="viewport-compass" viewBox="-36 -36 72 72">
            {ends.map(({ axis, direction, side, pitch, yaw, seen }) => {
                const isPositive = direction.includes(1);
                const [x, y] = [seen[0] * REACH, -seen[1] * REACH];
                return (
                    <g
                        key={side}
                        class={isPositive ? "" : "negative"}
                        style={{ color: `var(--axis-${axis})` }}
                        role="button"
                        aria-label={`Look from ${side}`}
                        onPointerDown={(event) => event.stopPropagation()}
                        onClick={() => camera.set({ pitch, yaw })}
                    >
                        <title>Look from {side}</title>
                        {isPositive && <line x2={x} y2={y} />}
                        <circle cx={x} cy={y} r={isPositive ? 7.5 : 5.5} />
                        {isPositive && (
                            <text x={x} y={y}>
                                {axis.toUpperCase()}
                            </text>
                        )}
                    </g>
                );
            })}
        </svg>
    );
}
