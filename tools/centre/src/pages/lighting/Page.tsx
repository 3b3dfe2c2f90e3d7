// The lighting editor. It opens a level, or a shading environment by itself.

import { useLayoutEffect } from "preact/hooks";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { ProblemList } from "../../documents/ProblemList";
import { type Engine, useEditorEngine } from "../../link/engine";
import { Panel, Split, Tool, Toolbar } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { printDocument } from "../../sjson/print";
import { Viewport } from "../../viewport/Viewport";
import { EnvironmentForm } from "./EnvironmentForm";
import { LevelLighting } from "./LevelLighting";
import { ENVIRONMENT_ENDING } from "./settings";
import "./lighting.css";

/** It exists only as an override in this tool's engine. */
const SAMPLE_LEVEL = "environment_sample.level";

function sampleLevel(environment: string): string {
    const solid = (
        shape: string,
        material: string,
        position: number[],
        scale: number | number[],
    ) => ({
        position,
        scale,
        mesh: { model: `core/models/${shape}`, material: `core/materials/${material}` },
    });

    return printDocument({
        entities: [
            { environment },
            { sky: { atmosphere: true } },
            { rotation: [-35, 50, 0], light: { shadows: true } },
            solid("cube", "paving", [0, -0.1, 0], [8, 0.2, 8]),
            solid("cube", "bricks", [-1.5, 1, -1], 2),
            solid("sphere", "metal", [1.2, 0.8, 0], 1.6),
            solid("cylinder", "plaster", [-0.5, 0.5, 2], 1),
        ],
    });
}

function LoneEnvironment({ path, engine }: { path: string; engine: Engine }) {
    const document = useDocument(path);
    useLayoutEffect(() => {
        return engine.whenReady(() => {
            void engine.call("content.override", [SAMPLE_LEVEL, sampleLevel(path)]);
        });
    }, [engine, path]);

    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={document} />
            </Toolbar>
            <Split name="lighting:details" side="right" size={360}>
                <>
                    <Viewport engine={engine} show={SAMPLE_LEVEL} />
                    <ProblemList document={document} />
                </>
                <Panel title="Shading environment">
                    <EnvironmentForm path={path} />
                </Panel>
            </Split>
        </Tool>
    );
}

function LightingEditor({ path }: { path: string }) {
    const engine = useEditorEngine();
    useFollowDocuments(engine);

    const Editor = path.endsWith(ENVIRONMENT_ENDING) ? LoneEnvironment : LevelLighting;
    return <Editor key={path} path={path} engine={engine} />;
}

export default function LightingPage() {
    return (
        <NeedsFile endings={[".level", ENVIRONMENT_ENDING]}>
            {(path) => <LightingEditor path={path} />}
        </NeedsFile>
    );
}
