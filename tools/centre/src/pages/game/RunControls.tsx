import { Pause, Play, StepForward } from "lucide-preact";
import { Badge, Button } from "../../look";
import type { Clock } from "./clock";
import "./game.css";

/** Pause, resume and step, for a toolbar. */
export function RunControls({ clock }: { clock: Clock }) {
    const { status, tick } = clock;
    const isFixed = !status || status.in_match;
    const isInPast = status !== undefined && tick < status.last;

    return (
        <>
            <Button
                icon={StepForward}
                title="Next tick"
                shortcut="."
                disabled={isFixed}
                onClick={clock.step}
            />
            {status?.paused ? (
                <Button icon={Play} shortcut="F7" look="primary" onClick={clock.resume}>
                    {isInPast ? "Resume from here" : "Resume"}
                </Button>
            ) : (
                <Button icon={Pause} shortcut="F7" disabled={isFixed} onClick={clock.pause}>
                    Pause
                </Button>
            )}
            <span class="game-tick dim">Tick {tick}</span>
            {status?.in_match && <Badge tone="warning">In a network match, so read-only</Badge>}
        </>
    );
}
