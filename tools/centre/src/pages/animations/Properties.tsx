// The forms of the animation manager: one clip, the whole .animation file, and the model's import.

import { Bone, Plus, RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { createDocument } from "../../documents/documents";
import { Form } from "../../forms/Form";
import type { Schema, Type } from "../../forms/schema";
import { Section } from "../../forms/Section";
import { Button, bytesText, Empty, fileName, Tabs, Toolbar } from "../../look";
import { go } from "../../shell/route";
import { printDocument } from "../../sjson/print";
import { fileByPath } from "../content/folders";
import { useGraph } from "../dependencies/graph";
import { type AnimationFacts, type Clip, type ModelFacts, useInspection } from "./clips";

interface PropertiesProps {
    schema: Schema;
    model: string;
    /** The .animation file, unless a bare model is shown. */
    document: Document | undefined;
    settings: Document;
    clip: Clip | undefined;
    facts: AnimationFacts | undefined;
}

type Tab = "clip" | "file" | "import";

function Facts({ rows }: { rows: [string, string | number | undefined][] }) {
    return (
        <dl class="animations-facts">
            {rows.map(([label, value]) => (
                <div key={label}>
                    <dt>{label}</dt>
                    <dd>{value?.toLocaleString("en") ?? "…"}</dd>
                </div>
            ))}
        </dl>
    );
}

function NoAnimation({ model }: { model: string }) {
    const users = useGraph()?.files.get(model)?.users ?? [];
    const own = model.replace(/^core\//, "").replace(/\.[^./]*$/, ".animation");
    const animations = users.map(({ path }) => path).filter((path) => path.endsWith(".animation"));

    async function create(): Promise<void> {
        await createDocument(own, printDocument({ model }));
        go("animations", { path: own });
    }

    return (
        <Empty icon={Bone} title="Events need an .animation file">
            <p>It also loops, cuts and compresses clips, and takes more from other files.</p>
            <div class="column animations-choices">
                {animations.map((path) => (
                    <Button key={path} look="primary" onClick={() => go("animations", { path })}>
                        Open {fileName(path)}
                    </Button>
                ))}
                {!fileByPath.value.has(own) && (
                    <Button icon={Plus} onClick={create}>
                        Make {fileName(own)}
                    </Button>
                )}
            </div>
        </Empty>
    );
}

function ClipForm(props: PropertiesProps & { document: Document; type: Type }) {
    const { document, clip } = props;
    const type = props.type.fields?.find(({ name }) => name === "clips")?.type.element;
    if (!clip || !type) {
        return <Empty>There is no clip to change.</Empty>;
    }

    const at = ["clips", clip.name];
    const facts = props.facts?.clips.find(({ name }) => name === clip.name);
    const form = (...only: string[]) => (
        <Form type={type} document={document} at={at} only={only} />
    );
    const reset = (
        <Button
            icon={RotateCcw}
            title="Remove its entry from the file"
            disabled={document.get(at) === undefined}
            onClick={() => document.remove(at)}
        />
    );

    return (
        <>
            <Section title={clip.name} actions={reset}>
                {form("loop", "start", "end", "additive", "events")}
            </Section>
            <Section title="Root motion">{form("root_motion", "root", "root_turn")}</Section>
            <Section title="Source">{form("file", "source", "joints", "error")}</Section>
            {facts && (
                <Section title="As it is saved">
                    <Facts
                        rows={[
                            ["Size", bytesText(facts.bytes)],
                            ["Before compression", bytesText(facts.raw_bytes)],
                            ["Travels at", `${facts.speed.toFixed(2)} m/s`],
                        ]}
                    />
                </Section>
            )}
        </>
    );
}

function ImportForm({ schema, model, settings, facts }: PropertiesProps) {
    const type = schema.resources.model?.settings;
    const known = useInspection<ModelFacts>(model);
    const extent = (axis: number) => (known?.bounds[axis + 3] ?? 0) - (known?.bounds[axis] ?? 0);
    const size = [0, 1, 2].map((axis) => extent(axis).toFixed(2)).join(" × ");

    return (
        <>
            <Section title={fileName(settings.path)} doc={type?.doc}>
                {type && <Form type={type} document={settings} />}
            </Section>
            <Section title="As it is saved">
                <Facts
                    rows={[
                        ["Size", known && `${size} m`],
                        ["Triangles", known?.triangles],
                        ["Levels of detail", known && (known.lod_triangles?.join(", ") || "None")],
                        ["Vertices", known?.vertices],
                        ["Geometry", known && bytesText(known.geometry_bytes)],
                        ["Materials", known?.materials],
                        ["Joints", facts?.joint_names.length],
                        ["Blend shapes", facts?.shape_names.length],
                    ]}
                />
            </Section>
        </>
    );
}

export function Properties(props: PropertiesProps) {
    const { document, model, schema } = props;
    const [tab, setTab] = useState<Tab>(document ? "clip" : "import");
    const type = schema.resources.animation?.source;

    const tabs: [Tab, string][] = [
        ["clip", "Clip"],
        ["file", "Skeleton"],
        ["import", "Import"],
    ];

    function body() {
        if (tab === "import") {
            return model === "" ? <Empty>It names no model.</Empty> : <ImportForm {...props} />;
        }
        if (!document || !type) {
            return <NoAnimation model={model} />;
        }
        return tab === "clip" ? (
            <ClipForm {...props} document={document} type={type} />
        ) : (
            <Form type={type} document={document} except={["clips", "variables", "layers"]} />
        );
    }

    return (
        <div class="column fill animations-properties">
            <Toolbar>
                <Tabs value={tab} choices={tabs} onChange={setTab} />
            </Toolbar>
            <div class="column fill scroll">{body()}</div>
        </div>
    );
}
