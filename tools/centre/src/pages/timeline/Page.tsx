import { Bookmark, SkipBack, SkipForward, StepBack, Video } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import {
    Button,
    bytesText,
    counted,
    Divider,
    Empty,
    Spacer,
    Split,
    Tabs,
    Tool,
    Toolbar,
} from "../../look";
import { NeedsTarget } from "../../shell/NeedsTarget";
import { type Clock, type Status, useClock } from "../game/clock";
import { GamePicture } from "../game/GamePicture";
import { RunControls } from "../game/RunControls";
import { EntityForm } from "../inspector/EntityForm";
import { EntityTree } from "../inspector/EntityTree";
import { Scrubber } from "./Scrubber";
import { Values } from "./Values";
import "./timeline.css";

const tabs = [
    ["changes", "Changes"],
    ["values", "All values"],
    ["entities", "Entities"],
] as const;

const REPLAY_STEP_MS = 33;

/** Seeks forward in real time, so nothing runs anew and the future is kept. */
function useReplay(clock: Clock): [boolean, (isOn: boolean) => void] {
    const [isOn, setOn] = useState(false);
    const { status, tick: from } = clock;

    useEffect(() => {
        if (!isOn || !status?.paused) {
            setOn(false);
            return undefined;
        }

        const began = performance.now();
        const timer = setInterval(() => {
            const tick =
                from + Math.round((performance.now() - began) / 1000 / status.tick_seconds);
            void clock.seek(Math.min(tick, status.last));
            setOn(tick < status.last);
        }, REPLAY_STEP_MS);
        return () => clearInterval(timer);
    }, [isOn, status?.paused]);
    return [isOn, setOn];
}

interface DetailsProps {
    engine: Engine;
    status: Status;
    marked: number | undefined;
}

function Changes({ engine, status, marked }: DetailsProps) {
    if (!status.paused) {
        return (
            <Empty title="The game is running">
                Drag along the timeline, or pause, to see what a tick changed.
            </Empty>
        );
    }
    if (marked === undefined && status.tick === status.first) {
        return (
            <Empty>History starts at this tick, so there is none before it to compare with.</Empty>
        );
    }
    return <Values engine={engine} status={status} other={marked ?? status.tick - 1} />;
}

function Details({ engine, status, marked }: DetailsProps) {
    const [tab, setTab] = useState<(typeof tabs)[number][0]>("changes");
    const [entity, setEntity] = useState<number>();

    return (
        <div class="panel">
            <Tabs value={tab} choices={tabs} onChange={setTab} />
            {tab === "changes" && <Changes engine={engine} status={status} marked={marked} />}
            {tab === "values" && <Values engine={engine} status={status} />}
            {tab === "entities" && (
                <Split name="timeline-entities" side="left" size={200}>
                    <EntityTree engine={engine} selected={entity} onSelect={setEntity} />
                    <EntityForm engine={engine} entity={entity} />
                </Split>
            )}
        </div>
    );
}

function summaryOf({ first, last, tick_seconds, bytes }: Status, tick: number): string {
    const held = `${((last - first) * tick_seconds).toFixed(1)} s of history in ${bytesText(bytes)}`;
    return tick < last
        ? `Resuming or editing forgets ${counted(last - tick, "later tick")}  ·  ${held}`
        : held;
}

function Timeline({ engine }: { engine: Engine }) {
    const clock = useClock(engine);
    const [mark, setMark] = useState<number>();
    const [isReplaying, setReplaying] = useReplay(clock);
    const { status, tick } = clock;
    if (!status) {
        return <Tool />;
    }

    function seek(to: number): void {
        setReplaying(false);
        void clock.seek(to);
    }

    const { first, last } = status;
    const marked = mark !== undefined && mark >= first && mark <= last ? mark : undefined;
    return (
        <Tool>
            <Split name="timeline" side="right" size={620}>
                <GamePicture engine={engine} status={status} />
                <Details engine={engine} status={status} marked={marked} />
            </Split>
            <div class="timeline-bottom">
                <Toolbar>
                    <Button
                        icon={SkipBack}
                        title="Earliest tick"
                        shortcut="Home"
                        disabled={tick <= first}
                        onClick={() => seek(first)}
                    />
                    <Button
                        icon={StepBack}
                        title="Previous tick"
                        shortcut=","
                        disabled={tick <= first}
                        onClick={() => seek(tick - 1)}
                    />
                    <Button
                        icon={SkipForward}
                        title="Latest tick"
                        shortcut="End"
                        disabled={tick >= last}
                        onClick={() => seek(last)}
                    />
                    <Divider />
                    <RunControls clock={clock} />
                    <Divider />
                    <Button
                        icon={Video}
                        look="quiet"
                        title="Play what was recorded, and keep it"
                        shortcut="Space"
                        pressed={isReplaying}
                        disabled={tick >= last}
                        onClick={() => setReplaying(!isReplaying)}
                    >
                        Replay
                    </Button>
                    <Button
                        icon={Bookmark}
                        look="quiet"
                        title="Compare other ticks with this one"
                        shortcut="M"
                        pressed={marked !== undefined}
                        onClick={() => setMark(marked === undefined ? tick : undefined)}
                    >
                        {marked === undefined ? "Mark" : `Marked ${marked}`}
                    </Button>
                    <Spacer />
                    <span class="dim timeline-summary">{summaryOf(status, tick)}</span>
                </Toolbar>
                <Scrubber status={status} tick={tick} marked={marked} onSeek={seek} />
            </div>
        </Tool>
    );
}

export default function Page() {
    return <NeedsTarget>{(engine) => <Timeline engine={engine} />}</NeedsTarget>;
}
