// The animation manager: a model's import settings, and its clips with their events and sizes.

import { Workflow } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { ProblemList } from "../../documents/ProblemList";
import { useSchema } from "../../forms/schema";
import { type Engine, useEditorEngine } from "../../link/engine";
import { Button, Spacer, Split, Tool, Toolbar } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { go } from "../../shell/route";
import { Viewport } from "../../viewport/Viewport";
import { stampOf } from "../content/folders";
import { ClipList } from "./ClipList";
import { type AnimationFacts, useInspection } from "./clips";
import { Player } from "./player";
import { Properties } from "./Properties";
import { Timeline } from "./Timeline";
import "./animations.css";

const MODEL_ENDINGS = [".gltf", ".glb", ".fbx", ".dae", ".x", ".obj", ".blend"];

// Staging the model again is not free, so it waits for a pause in the edits.
const SETTLING_MS = 150;

function Manager({ engine, path }: { engine: Engine; path: string }) {
    const isAnimation = path.endsWith(".animation");
    const main = useDocument(isAnimation ? path : `${path}.import`);
    const document = isAnimation ? main : undefined;
    const named = document ? document.get(["model"]) : path;
    const model = typeof named === "string" ? named : "";
    const settings = useDocument(`${model || path}.import`);

    const schema = useSchema(engine);
    const facts = useInspection<AnimationFacts>(path, isAnimation ? "" : "?animation");
    const player = useMemo(() => new Player(engine, path), [engine, path]);
    useEffect(() => player.start(), [player]);

    // A document gets new problems, even if they are none, whenever the engine has taken an edit.
    useEffect(() => {
        const listAgain = () => void player.listClipsAgain().catch(() => undefined);
        const timer = setTimeout(listAgain, SETTLING_MS);
        return () => clearTimeout(timer);
    }, [main.problems.value, settings.problems.value, stampOf(model)]);

    const { clip } = player;
    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={main} companions={document ? [settings] : []} />
                <Spacer />
                {document && (
                    <Button icon={Workflow} onClick={() => go("states", { path })}>
                        State machine
                    </Button>
                )}
            </Toolbar>
            <Split name="animations-clips" side="left" size={320}>
                <ClipList
                    player={player}
                    document={document}
                    facts={facts}
                    modelEndings={MODEL_ENDINGS}
                />
                <Split name="animations-properties" side="right" size={340}>
                    <>
                        <Viewport
                            engine={engine}
                            show={path}
                            onShown={(shown) => player.adopt(shown)}
                        />
                        <ProblemList document={main} />
                        {clip && (
                            <Timeline
                                key={clip.name}
                                player={player}
                                clip={clip}
                                document={document}
                            />
                        )}
                    </>
                    {schema && (
                        <Properties {...{ schema, model, document, settings, clip, facts }} />
                    )}
                </Split>
            </Split>
        </Tool>
    );
}

export default function AnimationsPage() {
    const engine = useEditorEngine();
    useFollowDocuments(engine);
    useEffect(() => {
        return engine.whenReady(() => void engine.call("editor.helpers", [{ grid: true }]));
    }, [engine]);

    return (
        <NeedsFile endings={[".animation", ...MODEL_ENDINGS]}>
            {(path) => <Manager key={path} engine={engine} path={path} />}
        </NeedsFile>
    );
}
