// The state machine editor: the layers of an `.animation` file as graphs, beside the model that
// they move.

import { Plus, Workflow } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { DocumentBar } from "../../documents/DocumentBar";
import { ProblemList } from "../../documents/ProblemList";
import type { Document } from "../../documents/document";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { namesIn } from "../../documents/names";
import { useSchema } from "../../forms/schema";
import { useEditorEngine } from "../../link/engine";
import { Button, Divider, Empty, Spacer, Split, Tabs, Tool, Toolbar, openMenu } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { Viewport } from "../../viewport/Viewport";
import { Playback, useAfterFrames } from "../../viewport/playback";
import { Controls } from "./Controls";
import { Graph } from "./Graph";
import { Inspector } from "./Inspector";
import { NewMachineButton } from "./NewMachine";
import { type Workbench, commandsFor } from "./commands";
import { addLayer, addState, addTransition } from "./edits";
import { type Selection, layerPath, pathOf, readLayer } from "./machine";
import { Rehearsal } from "./rehearsal";
import "./states.css";

interface LayerViewProps {
    bench: Workbench;
    selection: Selection | undefined;
    onAddLayer: () => unknown;
}

function LayerView({ bench, selection, onAddLayer }: LayerViewProps) {
    const { document, layer, rehearsal, select, selectLayer } = bench;

    async function newState(): Promise<void> {
        const name = await addState(document, layer, rehearsal.clips.peek());
        if (name !== undefined) {
            select({ kind: "state", name });
        }
    }

    function showMenu(of: Selection | undefined, event: MouseEvent): void {
        const adding = { label: "Add a state", icon: Plus, shortcut: "A", run: newState };
        openMenu(event, of ? commandsFor(bench, of) : [adding]);
    }

    return (
        <>
            <div class="row states-layers">
                <Tabs
                    value={layer.name}
                    choices={namesIn(document.get(["layers"]))}
                    onChange={selectLayer}
                />
                <Button icon={Plus} title="Add a layer" onClick={onAddLayer} />
                <Spacer />
                <Button icon={Plus} look="quiet" shortcut="A" onClick={newState}>
                    Add a state
                </Button>
            </div>
            <Graph
                key={layer.name}
                document={document}
                layer={layer}
                rehearsal={rehearsal}
                selection={selection}
                onSelect={select}
                onMenu={showMenu}
                onConnect={(from, to) =>
                    select({ kind: "transition", index: addTransition(document, layer, from, to) })
                }
            />
        </>
    );
}

function NoLayers({ document, onAdd }: { document: Document; onAdd: () => unknown }) {
    const add = (
        <Button icon={Plus} look="primary" onClick={onAdd}>
            Add a layer
        </Button>
    );
    return document.state.value === "loading" ? null : (
        <Empty icon={Workflow} title="There is no state machine yet" actions={add}>
            A layer is in one state at a time, and each state plays a clip or a blend of them.
        </Empty>
    );
}

function Editor({ path }: { path: string }) {
    const engine = useEditorEngine();
    const document = useDocument(path);
    const schema = useSchema(engine);
    const rehearsal = useMemo(() => new Rehearsal(engine), [engine, path]);
    useFollowDocuments(engine);
    useAfterFrames(engine, rehearsal.follow);
    useEffect(() => void rehearsal.listClips(), [rehearsal, document.problems.value]);

    // An edit, such as an undo, may have taken away what was chosen.
    const [chosenLayer, chooseLayer] = useState("");
    const [chosen, select] = useState<Selection>();
    const names = namesIn(document.get(["layers"]));
    const name = names.includes(chosenLayer) ? chosenLayer : names[0];
    const layer = name === undefined ? undefined : readLayer(name, document.get(layerPath(name)));
    const selection = document.get(pathOf(name ?? "", chosen)) === undefined ? undefined : chosen;

    function selectLayer(next: string | undefined): void {
        chooseLayer(next ?? chosenLayer);
        select(undefined);
    }

    const newLayer = () => addLayer(document).then(selectLayer);
    const bench = layer && { document, layer, rehearsal, select, selectLayer };
    const inspector = bench && schema && (
        <Inspector
            document={document}
            schema={schema}
            layer={layer}
            clips={rehearsal.clips.value}
            selection={selection}
            actions={commandsFor(bench, selection).map(({ label, run, ...rest }) => (
                <Button key={label} {...rest} title={label} onClick={run} />
            ))}
        />
    );

    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={document} />
                <Divider />
                <Playback engine={engine} onRestart={() => rehearsal.restart()} />
            </Toolbar>
            <Split name="states-side" side="right" size={370}>
                <Split name="states-controls" side="bottom" size={152}>
                    <div class="column fill">
                        {bench ? (
                            <LayerView bench={bench} selection={selection} onAddLayer={newLayer} />
                        ) : (
                            <NoLayers document={document} onAdd={newLayer} />
                        )}
                        <ProblemList document={document} />
                    </div>
                    <Controls
                        document={document}
                        rehearsal={rehearsal}
                        selection={selection}
                        onSelect={select}
                    />
                </Split>
                <Split name="states-preview" side="top" size={400}>
                    <Viewport
                        engine={engine}
                        show={path}
                        onShown={({ entity }) => {
                            rehearsal.adopt(entity);
                            void rehearsal.listClips();
                        }}
                    />
                    {inspector}
                </Split>
            </Split>
        </Tool>
    );
}

export default function StatesPage() {
    return <NeedsFile actions={<NewMachineButton />}>{(path) => <Editor path={path} />}</NeedsFile>;
}
