import { useRef } from "preact/hooks";
import { useSize } from "../../look";
import type { Status } from "../game/clock";
import { rulerMarks } from "../game/ruler";

interface ScrubberProps {
    status: Status;
    tick: number;
    /** The tick that the present one is compared with, if one is marked. */
    marked: number | undefined;
    onSeek: (tick: number) => unknown;
}

/** A short history is not stretched over the whole width. */
const FEWEST_TICKS = 120;

export function Scrubber({ status, tick, marked, onSeek }: ScrubberProps) {
    const { first, last } = status;
    const track = useRef<HTMLDivElement>(null);
    const { width } = useSize(track);
    const span = Math.max(last - first, FEWEST_TICKS);
    const at = (place: number) => `${(100 * (place - first)) / span}%`;
    const seekWithin = (to: number) => onSeek(Math.min(Math.max(Math.round(to), first), last));

    function point(event: PointerEvent & { currentTarget: HTMLElement }): void {
        if (event.type === "pointerdown") {
            event.currentTarget.setPointerCapture(event.pointerId);
        }
        const box = track.current?.getBoundingClientRect();
        if (box && event.currentTarget.hasPointerCapture(event.pointerId)) {
            seekWithin(first + (span * (event.clientX - box.left)) / box.width);
        }
    }

    function handleKey(event: KeyboardEvent): void {
        const step = event.shiftKey ? Math.round(1 / status.tick_seconds) : 1;
        const places: Record<string, number> = { ArrowLeft: tick - step, ArrowRight: tick + step };
        const place = places[event.key];
        if (place !== undefined) {
            event.preventDefault();
            seekWithin(place);
        }
    }

    return (
        <div
            class="timeline-scrubber"
            role="slider"
            tabIndex={0}
            aria-label="Tick"
            aria-valuemin={first}
            aria-valuemax={last}
            aria-valuenow={tick}
            onPointerDown={point}
            onPointerMove={point}
            onKeyDown={handleKey}
        >
            <div class="timeline-track" ref={track}>
                {rulerMarks(first, first + span * 0.985, Math.min(width / 70, span)).map((mark) => (
                    <span key={mark} class="timeline-ruler" style={{ left: at(mark) }}>
                        {mark}
                    </span>
                ))}
                <div class="timeline-held" style={{ width: at(last) }} />
                <div class="timeline-held past" style={{ width: at(tick) }} />
                {status.snapshots.map((snapshot) => (
                    <i
                        key={snapshot.tick}
                        class={snapshot.written ? "timeline-write" : "timeline-snapshot"}
                        style={{ left: at(snapshot.tick) }}
                        title={
                            snapshot.written
                                ? `Tick ${snapshot.tick}: edited, reloaded or resumed here`
                                : `Tick ${snapshot.tick}: a snapshot`
                        }
                    />
                ))}
                {marked !== undefined && (
                    <div class="timeline-head marked" style={{ left: at(marked) }} />
                )}
                <div class="timeline-head" style={{ left: at(tick) }} />
            </div>
        </div>
    );
}
