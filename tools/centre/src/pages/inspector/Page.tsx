import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { Panel, Spacer, Split, Tool, Toolbar } from "../../look";
import { NeedsTarget } from "../../shell/NeedsTarget";
import { route } from "../../shell/route";
import { useClock } from "../game/clock";
import { GamePicture } from "../game/GamePicture";
import { RunControls } from "../game/RunControls";
import { EntityForm } from "./EntityForm";
import { EntityTree } from "./EntityTree";
import { Picker } from "./Picker";

function Stage({ engine, children }: { engine: Engine; children: ComponentChildren }) {
    const clock = useClock(engine);
    return (
        <Tool>
            <Toolbar>
                <RunControls clock={clock} />
                <Spacer />
                <span class="faint clip">Edits change the running game, and no file.</span>
            </Toolbar>
            <GamePicture engine={engine} status={clock.status}>
                {children}
            </GamePicture>
        </Tool>
    );
}

function Inspector({ engine }: { engine: Engine }) {
    const asked = Number(route.value.query.entity) || undefined;
    const [entity, setEntity] = useState(asked);
    useEffect(() => setEntity(asked), [asked]);

    return (
        <Split name="inspector-entities" side="left" size={270}>
            <Panel title="Entities">
                <EntityTree engine={engine} selected={entity} onSelect={setEntity} />
            </Panel>
            <Split name="inspector-fields" side="right" size={360}>
                <Stage engine={engine}>
                    <Picker engine={engine} entity={entity} onPick={setEntity} />
                </Stage>
                <Panel title="Fields">
                    <EntityForm engine={engine} entity={entity} />
                </Panel>
            </Split>
        </Split>
    );
}

export default function Page() {
    return <NeedsTarget>{(engine) => <Inspector engine={engine} />}</NeedsTarget>;
}
