// The chosen clip along its time: the transport, a ruler to scrub, and events to drag.

import { Flag, Pause, Play, SkipBack, StepBack, StepForward, Trash2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { askText, Button, Divider, Select, Spacer, Toolbar, useSize } from "../../look";
import { followDrag } from "../../viewport/pointer";
import type { Clip } from "./clips";
import { addEvent, eventsOf, moveEvent, removeEvent, renameEvent } from "./events";
import type { Player } from "./player";

const FRAME_SECONDS = 1 / 60;
const LEAST_TICK_GAP = 56;
const TICK_STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 300];
const SPEEDS = [0.1, 0.25, 0.5, 1, 2].map((speed) => [speed, `${speed}×`] as const);

function leftOf(time: number, { duration }: Clip): string {
    return `${100 * Math.min(time / duration || 0, 1)}%`;
}

function ticksOf(duration: number, width: number): number[] {
    const step = TICK_STEPS.find((each) => (each / duration) * width >= LEAST_TICK_GAP) ?? duration;
    const count = Math.floor(duration / step + 1e-6) + 1 || 1;
    return Array.from({ length: count }, (_, index) => Number((index * step).toFixed(2)));
}

// These two alone are drawn again as the clip plays.
function Playhead({ player, clip }: { player: Player; clip: Clip }) {
    const time = player.time.value;
    return (
        <div
            class="animations-playhead"
            role="slider"
            aria-label="Time"
            aria-valuenow={time}
            aria-valuemax={clip.duration}
            style={{ left: leftOf(time, clip) }}
        />
    );
}

function Clock({ player, clip }: { player: Player; clip: Clip }) {
    return (
        <span class="mono">
            {player.time.value.toFixed(3)}
            <span class="faint"> / {clip.duration.toFixed(3)} s</span>
        </span>
    );
}

function Transport({ player, clip }: { player: Player; clip: Clip }) {
    const isPlaying = player.isPlaying.value;
    const stepBy = (frames: number) => player.seek(player.time.peek() + frames * FRAME_SECONDS);
    return (
        <>
            <Button
                icon={SkipBack}
                title="To the start"
                shortcut="0"
                onClick={() => player.seek(0)}
            />
            <Button icon={StepBack} title="Back a frame" shortcut="," onClick={() => stepBy(-1)} />
            <Button
                icon={isPlaying ? Pause : Play}
                title={isPlaying ? "Pause" : "Play"}
                shortcut="Space"
                onClick={() => (player.isPlaying.value = !isPlaying)}
            />
            <Button icon={StepForward} title="On a frame" shortcut="." onClick={() => stepBy(1)} />
            <Select
                title="Speed"
                value={player.speed.value}
                choices={SPEEDS}
                onChange={(speed) => (player.speed.value = speed)}
            />
            <Divider />
            <Clock player={player} clip={clip} />
        </>
    );
}

function askForName(action: string, value: string): Promise<string | undefined> {
    return askText({ title: `${action} an event`, action, label: "The event's name", value });
}

interface TimelineProps {
    player: Player;
    clip: Clip;
    /** The .animation file, without which there are no events. */
    document: Document | undefined;
}

export function Timeline({ player, clip, document }: TimelineProps) {
    const track = useRef<HTMLDivElement>(null);
    const { width } = useSize(track);
    const [selected, setSelected] = useState(-1);
    const events = eventsOf(document, clip);

    function timeAt({ clientX }: MouseEvent): number {
        const share = (clientX - (track.current?.getBoundingClientRect().left ?? 0)) / width;
        return Math.max(Math.min(share, 1), 0) * clip.duration;
    }

    function scrub(press: PointerEvent & { currentTarget: HTMLElement }): void {
        setSelected(-1);
        player.seek(timeAt(press));
        followDrag(press.currentTarget, press, { move: (event) => player.seek(timeAt(event)) });
    }

    /** The pose follows, so that an event can be put where a foot lands. */
    function drag(index: number, press: PointerEvent & { currentTarget: HTMLElement }): void {
        const start = events[index]?.time ?? 0;
        const offset = start - timeAt(press);
        press.stopPropagation();
        setSelected(index);
        player.seek(start);

        followDrag(press.currentTarget, press, {
            move(event) {
                player.seek(timeAt(event) + offset);
                if (document) {
                    moveEvent(document, clip, index, player.time.peek(), press);
                }
            },
            end: (release, hasMoved) => !release && hasMoved && document?.undo(),
        });
    }

    async function add(): Promise<void> {
        player.seek(player.time.peek());
        const name = await askForName("Add", events.at(-1)?.name ?? "step");
        if (document && name !== undefined) {
            setSelected(addEvent(document, clip, name, player.time.peek()));
        }
    }

    async function rename(index: number): Promise<void> {
        const name = await askForName("Rename", events[index]?.name ?? "");
        if (document && name !== undefined) {
            renameEvent(document, clip, index, name);
        }
    }

    function removeSelected(): void {
        if (document) {
            removeEvent(document, clip, selected);
            setSelected(-1);
        }
    }

    return (
        <section class="animations-timeline" aria-label="Timeline">
            <Toolbar>
                <Transport player={player} clip={clip} />
                <Spacer />
                <Button icon={Flag} shortcut="K" disabled={!document} onClick={add}>
                    Add event
                </Button>
                <Button
                    icon={Trash2}
                    title="Remove the event"
                    shortcut="Delete"
                    disabled={events[selected] === undefined}
                    onClick={removeSelected}
                />
            </Toolbar>
            <div class="animations-scrubber" onPointerDown={scrub}>
                <div class="animations-track" ref={track}>
                    {ticksOf(clip.duration, width).map((time) => (
                        <span
                            key={time}
                            class="animations-tick"
                            style={{ left: leftOf(time, clip) }}
                        >
                            {time}
                        </span>
                    ))}
                    {events.map(({ name, time }, index) => (
                        <div
                            class="animations-event"
                            role="button"
                            title={`${name}, at ${time.toFixed(3)} s. Drag it, or double-click to rename it.`}
                            aria-pressed={index === selected}
                            data-late={time > 0.8 * clip.duration}
                            style={{ left: leftOf(time, clip), "--lane": index % 2 }}
                            onPointerDown={(press) => drag(index, press)}
                            onDblClick={() => void rename(index)}
                        >
                            {name}
                        </div>
                    ))}
                    <Playhead player={player} clip={clip} />
                </div>
            </div>
        </section>
    );
}
