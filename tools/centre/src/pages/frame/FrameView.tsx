import { MonitorOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { bytesText, Checkbox, Empty, Panel, Split, toast, useStored } from "../../look";
import { go } from "../../shell/route";
import { Viewport } from "../../viewport/Viewport";
import { usePoll } from "../game/poll";
import { bareName, isImage, type Pass, readChart, type Resource } from "./chart";
import { type Showing, showing, showWords } from "./chart";
import { Graph } from "./Graph";
import { TargetBar } from "./TargetBar";

const POLL_MS = 1000;

/** The game gets its own picture back when the tool is left. */
function useShowing(engine: Engine, shown: Showing | undefined): void {
    const words = showWords(shown);
    const isShowing = shown !== undefined;
    useEffect(() => void (isShowing && engine.call("render.show", [words])), [words]);

    useEffect(() => {
        if (!isShowing) {
            return undefined;
        }

        const restore = () => {
            removeEventListener("pagehide", restore);
            engine.call("render.show", ["off"]).catch(() => undefined);
        };
        addEventListener("pagehide", restore);
        return restore;
    }, [isShowing]);
}

/** A running game's picture or one of its targets, over the graph of its frame. */
export function FrameView({ engine }: { engine: Engine }) {
    const [shown, setShown] = useState<Showing>();
    const [chosenPass, setChosenPass] = useState<number>();
    const [listsOff, setListsOff] = useStored("frame:off", false);
    const { value: chart, error } = usePoll(() => readChart(engine), POLL_MS);
    useShowing(engine, shown);

    function choosePass({ index, shaders, path, line }: Pass): void {
        const shader = shaders.at(-1);
        setChosenPass(index);
        go("frame", shader ? { path: bareName(shader) } : { path, line });
    }

    function chooseResource(resource: Resource, pass?: Pass): void {
        if (!isImage(resource)) {
            toast(`${resource.name} is a buffer, so it has no picture.`);
        } else if (resource.lifetime === "screen" || (!pass && resource.name === shown?.name)) {
            setShown(undefined);
        } else {
            const use = [...(pass?.writes ?? []), ...(pass?.reads ?? [])].find(
                (word) => bareName(word) === resource.name,
            );
            const [mip, layer] = (use ?? "").split(":").slice(1).map(Number);
            setShown({ ...showing(resource.name, pass?.layer), mip: mip || 0, layer: layer || 0 });
        }
    }

    if (!chart) {
        return (
            <Empty icon={error ? MonitorOff : undefined} title={error && "There is no frame"}>
                {error}
            </Empty>
        );
    }

    const actions = (
        <>
            <span class="faint clip fill">
                {bytesText(chart.bytes)} of targets; sharing saves {bytesText(chart.saved_bytes)}
                &ensp;
            </span>
            <Checkbox checked={listsOff} onChange={setListsOff}>
                Passes that are off&ensp;
            </Checkbox>
        </>
    );
    return (
        <Split name="frame-graph" side="bottom" size={440}>
            <>
                <TargetBar chart={chart} shown={shown} onShow={setShown} />
                <Viewport engine={engine} />
            </>
            <Panel title="Frame graph" actions={actions}>
                <Graph
                    chart={chart}
                    passes={chart.passes.filter(({ status }) => listsOff || status !== "off")}
                    chosenPass={chosenPass}
                    chosenResource={shown?.name}
                    onPass={choosePass}
                    onResource={chooseResource}
                />
            </Panel>
        </Split>
    );
}
