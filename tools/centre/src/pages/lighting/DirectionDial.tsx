// The sky seen from above, with the place that a light comes from. The middle is straight overhead,
// the rim is the horizon, and -Z is at the top.

import { followPress, shareWithin } from "../../forms/fields/drag";
import { degrees, radians } from "../../viewport/rotations";

interface DirectionDialProps {
    /** In degrees, as in an entity's rotation. */
    pitch: number;
    yaw: number;
    onChange: (pitch: number, yaw: number, gesture: object) => void;
}

export function DirectionDial({ pitch, yaw, onChange }: DirectionDialProps) {
    function onPointerDown(press: PointerEvent): void {
        const dial = press.currentTarget as Element;
        const aim = (event: PointerEvent, gesture: object) => {
            const { x, y } = shareWithin(dial, event);
            const distance = Math.min(2 * Math.hypot(x - 0.5, y - 0.5), 1);
            const turn = degrees(Math.atan2(x - 0.5, y - 0.5));
            onChange(Math.round(90 * distance - 90), Math.round(turn), gesture);
        };
        aim(press, press);
        followPress(press, { onMove: aim });
    }

    // A light shines along its -Z, so with no yaw it comes from +Z.
    const distance = 50 * Math.min(1 + pitch / 90, 1);
    const [x, y] = [Math.sin(radians(yaw)) * distance, Math.cos(radians(yaw)) * distance];
    return (
        <div class="lighting-direction">
            <svg
                viewBox="-50 -50 100 100"
                role="img"
                aria-label="Direction"
                onPointerDown={onPointerDown}
            >
                {[50, 100 / 3, 50 / 3].map((radius) => (
                    <circle key={radius} class="lighting-ring" r={radius} />
                ))}
                <path class="lighting-ring" d="M-50 0H50M0 -50V50" />
                <text x="3" y="-39">
                    -Z
                </text>
                <text x="35" y="-3">
                    +X
                </text>
                <line class="lighting-ray" x2={x} y2={y} />
                <circle class="lighting-sun" cx={x} cy={y} r="5" />
            </svg>
            <span class="dim">
                {Math.abs(Math.round(pitch))}° {pitch > 0 ? "below" : "above"} the horizon.
                <br />
                <span class="faint">Drag to where it shines from.</span>
            </span>
        </div>
    );
}
