import { useMemo, useRef } from "preact/hooks";
import { useSize } from "../../look";
import { rulerMarks } from "../game/ruler";
import { type Frame, MOST_FRAMES } from "./capture";
import { parts, type Shares, sharesOf } from "./figures";

/** Indices of frames. The first is where a drag began, so it may be the greater. */
export type Range = readonly [from: number, to: number];

interface FrameChartProps {
    frames: readonly Frame[];
    range: Range | undefined;
    onRange: (range: Range) => void;
}

const FEWEST_BARS = 60;

/** One stall must not flatten all the other frames, so it runs off the top. */
function scaleOf(frames: readonly Frame[]): number {
    const lengths = frames.map(({ length }) => length).sort((left, right) => left - right);
    const usual = lengths[Math.floor(lengths.length * 0.95)] ?? 1;
    return Math.min(lengths.at(-1) ?? 1, usual * 2) * 1.15;
}

/** A bar for each frame, split by where the main thread's time went. */
export function FrameChart({ frames, range, onRange }: FrameChartProps) {
    const box = useRef<HTMLDivElement>(null);
    const { width, height } = useSize(box);
    const shares = useMemo(() => frames.map(sharesOf), [frames]);
    const top = scaleOf(frames);
    const step = width / Math.min(Math.max(frames.length, FEWEST_BARS), MOST_FRAMES);
    const yOf = (time: number) => height * (1 - time / top);

    function barsOf(part: number): string {
        const sumOf = (share: Shares, count: number) =>
            parts.slice(0, count).reduce((sum, { key }) => sum + share[key], 0);
        const bars = shares.map((share, index) => {
            const [low, high] = [yOf(sumOf(share, part)), yOf(sumOf(share, part + 1))];
            return `M${index * step} ${low}V${high}h${step * 0.8}V${low}z`;
        });
        return bars.join("");
    }

    function point(event: PointerEvent & { currentTarget: HTMLElement }): void {
        const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
        const index = Math.min(Math.max(Math.floor(x / step), 0), frames.length - 1);
        if (event.type === "pointerdown") {
            event.currentTarget.setPointerCapture(event.pointerId);
            onRange([index, index]);
        } else if (range && event.currentTarget.hasPointerCapture(event.pointerId)) {
            onRange([range[0], index]);
        }
    }

    const gpu = shares.map((share, index) => `${(index + 0.4) * step},${yOf(share.gpu)}`);
    const marks = rulerMarks(0, top * 0.9, 5).slice(1);
    return (
        <div
            class="profiler-chart"
            ref={box}
            role="img"
            aria-label="Frames"
            onPointerDown={point}
            onPointerMove={point}
        >
            <svg width={width} height={height}>
                {parts.map(({ key }, index) => (
                    <path key={key} class={`profiler-${key}`} d={barsOf(index)} />
                ))}
                {shares.some((share) => share.gpu > 0) && <polyline points={gpu.join(" ")} />}
                {marks.map((time) => (
                    <g key={time}>
                        <line x2={width} y1={yOf(time)} y2={yOf(time)} />
                        <text x={6} y={yOf(time) - 3}>
                            {time} ms
                        </text>
                    </g>
                ))}
                {range && (
                    <rect
                        class="profiler-range"
                        x={(Math.min(...range) - 0.1) * step}
                        width={(Math.abs(range[1] - range[0]) + 1) * step}
                        height={height}
                    />
                )}
            </svg>
        </div>
    );
}
