// The particle editor: an effect's stacks of controllers, beside the effect as it plays.

import { type Signal, useSignal } from "@preact/signals";
import { Copy, Grid3x3, Plus, Sparkles } from "lucide-preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { DocumentBar } from "../../documents/DocumentBar";
import { ProblemList } from "../../documents/ProblemList";
import type { Document } from "../../documents/document";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { Form } from "../../forms/Form";
import { Section } from "../../forms/Section";
import { useSchema } from "../../forms/schema";
import { type Engine, useEditorEngine } from "../../link/engine";
import { Button, Divider, Empty, Spacer, Split, Tool, Toolbar } from "../../look";
import { counted, useStored } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { go } from "../../shell/route";
import { Viewport } from "../../viewport/Viewport";
import { Playback, unlessClosed, useAfterFrames } from "../../viewport/playback";
import { duplicateFile, newFile } from "../content/actions";
import { templates } from "../content/templates";
import { Outline, type Part } from "./Outline";
import { Stack } from "./Stack";
import { effectTypes, stackOf, systemNames } from "./effect";
import "./particles.css";

function open(path: string | undefined): void {
    if (path !== undefined) {
        go("particles", { path });
    }
}

/** What is left of a choice after edits, such as an undo, have taken some of it away. */
function surviving(document: Document, chosen: Part | undefined): Part | undefined {
    const names = systemNames(document);
    if (!chosen || !names.includes(chosen.system)) {
        return names[0] === undefined ? undefined : { system: names[0] };
    }
    const isThere = (chosen.index ?? 0) < stackOf(document, chosen.system).length;
    return isThere ? chosen : { system: chosen.system };
}

function ParticleCount({ count }: { count: Signal<number> }) {
    return (
        <span class="dim particles-count" role="status">
            {counted(count.value, "particle")}
        </span>
    );
}

function Preview({ engine, path }: { engine: Engine; path: string }) {
    const [hasGrid, setGrid] = useStored("particles:grid", false);
    useEffect(() => {
        const show = () => engine.call("editor.helpers", [{ grid: hasGrid }]).catch(unlessClosed);
        return engine.whenReady(() => void show());
    }, [engine, hasGrid]);

    const grid = (
        <Button
            icon={Grid3x3}
            title="A grid of metres"
            shortcut="G"
            pressed={hasGrid}
            onClick={() => setGrid(!hasGrid)}
        />
    );
    return <Viewport engine={engine} show={path} tools={grid} />;
}

function Editor({ path }: { path: string }) {
    const engine = useEditorEngine();
    const document = useDocument(path);
    const types = effectTypes(useSchema(engine));
    const [chosen, choose] = useState<Part>();
    const selected = surviving(document, chosen);
    useFollowDocuments(engine);

    const count = useSignal(0);
    const countParticles = useCallback(async () => {
        count.value = await engine.call<number>("effect.particle_count");
    }, [engine]);
    useAfterFrames(engine, countParticles);

    const outline = (
        <div class="column fill">
            <Outline document={document} selected={selected} onSelect={choose} />
            {types && (
                <div class="particles-file">
                    <Section title="The whole effect">
                        <Form
                            type={types.file}
                            document={document}
                            only={["duration", "warm_up"]}
                        />
                    </Section>
                </div>
            )}
        </div>
    );
    const stack =
        types && selected ? (
            <Stack document={document} types={types} selected={selected} onSelect={choose} />
        ) : (
            <Empty icon={Sparkles}>{types && "Add a system to make some particles."}</Empty>
        );

    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={document} />
                {document.readOnly && (
                    <Button icon={Copy} onClick={() => duplicateFile(path).then(open)}>
                        Copy into the project
                    </Button>
                )}
                <Divider />
                <Playback engine={engine} onRestart={() => engine.call("editor.restart")} />
                <Spacer />
                <ParticleCount count={count} />
            </Toolbar>
            <Split name="particles-outline" side="left" size={270}>
                {outline}
                <Split name="particles-stack" side="right" size={390}>
                    <div class="column fill">
                        <Preview engine={engine} path={path} />
                        <ProblemList document={document} />
                    </div>
                    {stack}
                </Split>
            </Split>
        </Tool>
    );
}

export default function ParticlesPage() {
    const template = templates.find(({ ending }) => ending === ".effect");
    const actions = template && (
        <Button icon={Plus} onClick={() => newFile("", template).then(open)}>
            New effect
        </Button>
    );
    return <NeedsFile actions={actions}>{(path) => <Editor path={path} />}</NeedsFile>;
}
