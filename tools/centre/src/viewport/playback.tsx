// Time on an editor's stage, for the tools whose previews move.

import { Pause, Play, RotateCcw, StepForward } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../link/engine";
import { isClosedError } from "../link/rpc";
import { Button } from "../look";
import { latestOnly } from "./latest";

/** For a call that an engine which is starting again will be given once more. */
export function unlessClosed(error: unknown): void {
    if (!isClosedError(error)) {
        throw error;
    }
}

/** A preview that nobody can see is not worth drawing. */
function useIsVisible(): boolean {
    const [isVisible, setVisible] = useState(!document.hidden);
    useEffect(() => {
        const follow = () => setVisible(!document.hidden);
        document.addEventListener("visibilitychange", follow);
        return () => document.removeEventListener("visibilitychange", follow);
    }, []);
    return isVisible;
}

interface PlaybackProps {
    engine: Engine;
    /** Stages the file afresh. */
    onRestart: () => unknown;
}

/** Buttons for a toolbar. The preview plays until it is told not to. */
export function Playback({ engine, onRestart }: PlaybackProps) {
    const [isPlaying, setPlaying] = useState(true);
    const runs = useIsVisible() && isPlaying;
    useEffect(() => {
        return engine.whenReady(() => void engine.call("editor.play", [runs]).catch(unlessClosed));
    }, [engine, runs]);

    async function step(): Promise<void> {
        setPlaying(false);
        await engine.call("editor.play", [false]);
        await engine.call("engine.step", [1]);
    }

    return (
        <>
            <Button
                icon={isPlaying ? Pause : Play}
                title={isPlaying ? "Pause" : "Play"}
                shortcut="Space"
                onClick={() => setPlaying(!isPlaying)}
            />
            <Button icon={StepForward} title="One tick" shortcut="." onClick={step} />
            <Button icon={RotateCcw} title="Start again" shortcut="R" onClick={onRestart} />
        </>
    );
}

/**
 * Calls `ask` after each picture, with one call at a time on its way. Pictures come only after a
 * change, so a stage that stands still is not asked.
 */
export function useAfterFrames(engine: Engine, ask: () => Promise<unknown>): void {
    useEffect(() => {
        const send = latestOnly(ask);
        return engine.onFrame(() => send(undefined));
    }, [engine, ask]);
}
