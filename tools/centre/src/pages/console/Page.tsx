import type { Engine } from "../../link/engine";
import { Panel, Split, Tool, Toolbar } from "../../look";
import { NeedsTarget } from "../../shell/NeedsTarget";
import { useClock } from "../game/clock";
import { RunControls } from "../game/RunControls";
import { IdLookUp } from "./IdLookUp";
import { Log } from "./Log";
import { Prompt } from "./Prompt";
import { transcriptOf } from "./transcript";
import { Variables } from "./Variables";
import "./console.css";

function Controls({ engine }: { engine: Engine }) {
    return <RunControls clock={useClock(engine)} />;
}

function Console({ engine }: { engine: Engine }) {
    const transcript = transcriptOf(engine);
    return (
        <Tool>
            <Toolbar>
                <Controls engine={engine} />
            </Toolbar>
            <Split name="console" side="right" size={400}>
                <div class="column fill console-log">
                    <Log transcript={transcript} />
                    <Prompt engine={engine} onRun={(line) => transcript.run(line)} />
                </div>
                <Split name="console-ids" side="bottom" size={160}>
                    <Panel title="Variables">
                        <Variables engine={engine} />
                    </Panel>
                    <Panel title="ID look-up">
                        <IdLookUp engine={engine} />
                    </Panel>
                </Split>
            </Split>
        </Tool>
    );
}

export default function Page() {
    return <NeedsTarget>{(engine) => <Console engine={engine} />}</NeedsTarget>;
}
