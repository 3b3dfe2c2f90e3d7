import { Plus, Shapes, Type as TypeIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { Form } from "../../forms/Form";
import { type Schema, type Type, useSchema } from "../../forms/schema";
import { Section } from "../../forms/Section";
import { type Engine, useEditorEngine } from "../../link/engine";
import {
    Button,
    bytesText,
    Empty,
    Panel,
    Select,
    Spacer,
    Split,
    Tabs,
    Tool,
    Toolbar,
} from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { Look } from "./Look";
import { makeFromDrawing, makeFromText, materialOf, materialText, SHADER } from "./making";
import { Preview } from "./Preview";

// A project's own pipeline may draw nothing that is blended, or tint it.
const PIPELINE = "core/pipelines/forward.render_config";

const SOURCES = [
    ["text", "Text in a font"],
    ["image", "Shape in an image"],
] as const;

const SOURCE_KEYS = { text: ["text", "font"], image: ["image", "inside"] };

function numberAt(document: Document, type: Type, key: string): number {
    const value = document.data.value[key];
    const usual = type.fields?.find(({ name }) => name === key)?.default;
    return typeof value === "number" && value > 0 ? value : Number(usual);
}

function SourceForm({ document, type }: { document: Document; type: Type }) {
    const [wanted, setWanted] = useState<"text" | "image">("text");
    const data = document.data.value;
    const source = "image" in data ? "image" : "text" in data ? "text" : wanted;

    function change(next: typeof source): void {
        setWanted(next);
        if (next !== source) {
            document.removeAll(
                SOURCE_KEYS[source].filter((key) => key in data).map((key) => [key]),
            );
        }
    }

    const choice = (
        <Select title="What it is made from" value={source} choices={SOURCES} onChange={change} />
    );
    return (
        <Section title="Source" actions={choice}>
            <Form type={type} document={document} only={SOURCE_KEYS[source]} />
        </Section>
    );
}

interface MakerProps {
    engine: Engine;
    path: string;
    schema: Schema;
    type: Type;
}

function Maker({ engine, path, schema, type }: MakerProps) {
    const field = useDocument(path);
    const material = useDocument(materialOf(path));
    const [view, setView] = useState<"result" | "distances">("result");
    const [touched, setTouched] = useState(field);

    const hasMaterial = material.data.value.shader === SHADER;
    const width = numberAt(field, type, "width");
    const height = numberAt(field, type, "height");
    const size = <span class="faint">{bytesText((width * height * 4 * 4) / 3)}</span>;
    const addMaterial = (
        <Button icon={Plus} onClick={() => material.replaceText(materialText(path))}>
            Make its material
        </Button>
    );

    if (field.state.value === "loading" || material.state.value === "loading") {
        return null;
    }
    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={touched} companions={[field, material]} />
                <Spacer />
                <NewButtons />
            </Toolbar>
            <Split name="fields" side="right" size={360}>
                <>
                    <Tabs
                        value={view}
                        choices={[
                            ["result", "Result"],
                            ["distances", "Distances"],
                        ]}
                        onChange={setView}
                    />
                    <Preview
                        engine={engine}
                        field={path}
                        material={hasMaterial && view === "result" ? material.path : undefined}
                        aspect={width / height}
                    />
                </>
                <Panel title="Distance field">
                    <div
                        onFocusIn={() => setTouched(field)}
                        onPointerDown={() => setTouched(field)}
                    >
                        <SourceForm document={field} type={type} />
                        <Section title="Texture" actions={size}>
                            <Form
                                type={type}
                                document={field}
                                except={Object.values(SOURCE_KEYS).flat()}
                            />
                        </Section>
                    </div>
                    <div
                        onFocusIn={() => setTouched(material)}
                        onPointerDown={() => setTouched(material)}
                    >
                        <Section title="Look" doc={`These are kept in ${material.path}.`}>
                            {hasMaterial ? (
                                <Look schema={schema} material={material} />
                            ) : material.text.value === "" ? (
                                <Empty actions={addMaterial}>
                                    A material gives it colours and an outline.
                                </Empty>
                            ) : (
                                <Empty>{material.path} has another shader.</Empty>
                            )}
                        </Section>
                    </div>
                </Panel>
            </Split>
        </Tool>
    );
}

function NewButtons() {
    return (
        <>
            <Button icon={TypeIcon} onClick={makeFromText}>
                New from text
            </Button>
            <Button icon={Shapes} title="From an SVG or another picture" onClick={makeFromDrawing}>
                New from a drawing
            </Button>
        </>
    );
}

export default function DistanceFieldMaker() {
    const engine = useEditorEngine(["--render-config", PIPELINE]);
    useFollowDocuments(engine);
    const schema = useSchema(engine);
    const type = schema?.resources.texture?.distance_field;

    return (
        <NeedsFile actions={<NewButtons />}>
            {(path) =>
                schema &&
                type && <Maker key={path} schema={schema} engine={engine} path={path} type={type} />
            }
        </NeedsFile>
    );
}
