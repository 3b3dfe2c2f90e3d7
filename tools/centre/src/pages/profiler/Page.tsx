import {
    Activity,
    ChevronLeft,
    ChevronRight,
    CircleDot,
    Download,
    Square,
    Turtle,
} from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import {
    Button,
    Checkbox,
    bytesText,
    counted,
    Divider,
    Empty,
    Panel,
    Spacer,
    Split,
    Tool,
    Toolbar,
    useStored,
    download,
} from "../../look";
import { NeedsTarget } from "../../shell/NeedsTarget";
import type { Counts, Frame } from "./capture";
import { milliseconds, parts, type Shares, sharesOf, traceOf, workOf } from "./figures";
import { FrameChart, type Range } from "./FrameChart";
import { useRecording } from "./recording";
import { Totals } from "./Totals";
import { Tracks } from "./Tracks";
import "./profiler.css";

function CountsText({ counts }: { counts: Counts }) {
    const figures = [
        counted(counts.entities, "entity", "entities"),
        counted(counts.draw_calls, "draw"),
        counted(counts.triangles, "triangle"),
        `${bytesText(counts.heap_bytes)} of heap`,
        `${bytesText(counts.target_bytes)} of targets`,
    ];
    return <span class="dim profiler-figure">{figures.join("  ·  ")}</span>;
}

/** The chart's colours, each with its mean. */
function Legend({ frames }: { frames: readonly Frame[] }) {
    const shares = frames.map(sharesOf);
    const meanOf = (key: keyof Shares) =>
        shares.reduce((sum, share) => sum + share[key], 0) / shares.length;
    const length = parts.reduce((sum, { key }) => sum + meanOf(key), 0);

    return (
        <div class="profiler-legend">
            <strong class="profiler-figure">
                {length.toFixed(1)} ms, {(1000 / length).toFixed(0)} frames a second
            </strong>
            {[...parts, { key: "gpu", title: "GPU" } as const].map(({ key, title }) => (
                <span key={key} class="row">
                    <i class={`profiler-${key}`} />
                    <span class="dim">{title}</span>
                    <span class="profiler-figure">{milliseconds(meanOf(key))}</span>
                </span>
            ))}
        </div>
    );
}

function titleOf(frames: readonly Frame[]): string {
    const [first, last] = [frames[0]?.tick, frames.at(-1)?.tick];
    return first === last ? `Threads at tick ${last}` : `Threads over ticks ${first} to ${last}`;
}

function within(frames: readonly Frame[], range: Range | undefined): readonly Frame[] {
    return range ? frames.slice(Math.min(...range), Math.max(...range) + 1) : frames;
}

interface FindingsProps {
    recorded: readonly Frame[];
    /** The same ones, as they are to be shown. */
    frames: readonly Frame[];
    range: Range | undefined;
    onRange: (range: Range) => void;
}

function Findings({ recorded, frames, range, onRange }: FindingsProps) {
    const [chosen, setChosen] = useState<string>();
    const measured = useMemo(() => within(frames, range), [frames, range]);
    const drawn = range ? measured : frames.slice(-1);

    return (
        <Split name="profiler-frames" side="top" size={190}>
            <>
                <Legend frames={within(recorded, range)} />
                <FrameChart frames={frames} range={range} onRange={onRange} />
            </>
            <Split name="profiler-tracks" side="top" size={250}>
                <Panel
                    title={titleOf(drawn)}
                    actions={
                        <span class="faint">
                            Scroll to zoom, drag to pan, double-click to fit&ensp;
                        </span>
                    }
                >
                    <Tracks frames={drawn} chosen={chosen} onChoose={setChosen} />
                </Panel>
                <Totals frames={measured} chosen={chosen} onChoose={setChosen} />
            </Split>
        </Split>
    );
}

function Profiler({ engine }: { engine: Engine }) {
    const [isRecording, setRecording] = useState(true);
    const [range, setRange] = useState<Range>();
    const [onlyWork, setOnlyWork] = useStored("profiler:work", false);
    const { frames: recorded, counts } = useRecording(engine, isRecording);
    const frames = useMemo(() => (onlyWork ? workOf(recorded) : recorded), [recorded, onlyWork]);
    const isEmpty = frames.length === 0;

    // Frames that are being looked at must not scroll away.
    function select(next: Range | undefined): void {
        setRange(next);
        setRecording(next === undefined);
    }

    function selectFrame(index: number): void {
        const kept = Math.min(Math.max(index, 0), frames.length - 1);
        select([kept, kept]);
    }

    function selectSlowest(): void {
        const lengths = frames.map(({ length }) => length);
        selectFrame(lengths.indexOf(Math.max(...lengths)));
    }

    const present = range?.[1] ?? frames.length;
    return (
        <Tool>
            <Toolbar>
                {isRecording ? (
                    <Button icon={Square} shortcut="R" onClick={() => setRecording(false)}>
                        Stop recording
                    </Button>
                ) : (
                    <Button
                        icon={CircleDot}
                        shortcut="R"
                        look="primary"
                        onClick={() => select(undefined)}
                    >
                        Record
                    </Button>
                )}
                <Divider />
                <Button
                    icon={ChevronLeft}
                    title="Previous frame"
                    shortcut=","
                    disabled={isEmpty}
                    onClick={() => selectFrame(present - 1)}
                />
                <Button
                    icon={ChevronRight}
                    title="Next frame"
                    shortcut="."
                    disabled={isEmpty}
                    onClick={() => selectFrame(present + 1)}
                />
                <Button
                    icon={Turtle}
                    look="quiet"
                    shortcut="S"
                    disabled={isEmpty}
                    onClick={selectSlowest}
                >
                    Slowest frame
                </Button>
                <Button
                    icon={Download}
                    look="quiet"
                    title="Save these frames for Perfetto"
                    disabled={isEmpty}
                    onClick={() => download("trace.json", traceOf(recorded))}
                >
                    Save trace
                </Button>
                <Divider />
                <Checkbox
                    checked={onlyWork}
                    onChange={setOnlyWork}
                    title="Leave out the GPU, and the time in which no thread has work"
                >
                    CPU work only
                </Checkbox>
                <Spacer />
                {counts && <CountsText counts={counts} />}
            </Toolbar>
            {isEmpty ? (
                <Empty icon={Activity} title="No frames yet">
                    Frames are recorded while the game ticks or draws.
                </Empty>
            ) : (
                <Findings recorded={recorded} frames={frames} range={range} onRange={select} />
            )}
        </Tool>
    );
}

export default function Page() {
    return <NeedsTarget>{(engine) => <Profiler engine={engine} />}</NeedsTarget>;
}
