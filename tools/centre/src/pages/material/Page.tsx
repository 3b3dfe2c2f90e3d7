// The material editor: the keys of a material's shader, beside the engine's picture of it.

import { Copy, FilePlus, TriangleAlert } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { LazyCodeEditor } from "../../code/LazyCodeEditor";
import type { Document } from "../../documents/document";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { ProblemList } from "../../documents/ProblemList";
import { WhenLoaded } from "../../documents/WhenLoaded";
import { Form } from "../../forms/Form";
import { GroupedForm } from "../../forms/GroupedForm";
import { type Schema, useSchema } from "../../forms/schema";
import { useDeclared } from "../../forms/useDeclared";
import { type Engine, useEditorEngine } from "../../link/engine";
import { Button, Empty, Panel, Select, Spacer, Split, Tabs, Tool, Toolbar } from "../../look";
import { folderName, useStored } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { go } from "../../shell/route";
import { Viewport } from "../../viewport/Viewport";
import { duplicateFile, newFile } from "../content/actions";
import { templates } from "../content/templates";
import { MaterialList } from "./MaterialList";
import { STANDARD_SHADER, groupsOf, impliedBySet, loadShaderKeys } from "./shader";
import "./material.css";

const SHAPES = [
    ["core/models/sphere", "Sphere"],
    ["core/models/cube", "Cube"],
    ["core/models/cylinder", "Cylinder"],
    ["core/models/torus", "Torus"],
    ["core/models/plane", "Plane"],
] as const;

function show(path: string | undefined): void {
    if (path !== undefined) {
        go("material", { path });
    }
}

function NewButton({ folder = "" }: { folder?: string }) {
    const template = templates.find(({ ending }) => ending === ".material");
    return (
        <Button icon={FilePlus} onClick={() => template && newFile(folder, template).then(show)}>
            New material
        </Button>
    );
}

function Properties({ document, schema }: { document: Document; schema: Schema }) {
    const { shader, textures } = document.data.value;
    const path = typeof shader === "string" && shader !== "" ? shader : STANDARD_SHADER;
    const keys = useDeclared(path, ".shader", loadShaderKeys);

    const fixedKeys = schema.resources.material?.source;
    const groups = useMemo(() => keys?.value && groupsOf(keys.value, schema), [keys, schema]);

    return (
        <>
            <div class="material-shader">
                {fixedKeys && (
                    <Form
                        type={fixedKeys}
                        document={document}
                        only={["shader"]}
                        inherited={{ shader: STANDARD_SHADER }}
                    />
                )}
            </div>
            {groups && (
                <GroupedForm
                    document={document}
                    groups={groups}
                    inherited={keys?.value && impliedBySet(keys.value, textures)}
                />
            )}
            {keys?.failure && (
                <Empty icon={TriangleAlert} title="The shader cannot be read">
                    {keys.failure}
                </Empty>
            )}
        </>
    );
}

function Sidebar({ document, engine }: { document: Document; engine: Engine }) {
    const [tab, setTab] = useStored<"Properties" | "Text">("material:tab", "Properties");
    const schema = useSchema(engine);
    return (
        <div class="panel">
            <Tabs value={tab} choices={["Properties", "Text"]} onChange={setTab} />
            {tab === "Text" ? (
                <LazyCodeEditor document={document} />
            ) : (
                <WhenLoaded document={document}>
                    {schema && <Properties document={document} schema={schema} />}
                </WhenLoaded>
            )}
        </div>
    );
}

function MaterialEditor({ path }: { path: string }) {
    const engine = useEditorEngine();
    const document = useDocument(path);
    const [shape, setShape] = useStored<string>("material:shape", SHAPES[0][0]);
    useFollowDocuments(engine);

    const copy = () => duplicateFile(path).then(show);
    const shapes = <Select title="Shape" value={shape} choices={SHAPES} onChange={setShape} />;

    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={document} />
                <Spacer />
                <Button icon={Copy} look={document.readOnly ? "primary" : "plain"} onClick={copy}>
                    {document.readOnly ? "Copy into the project" : "Duplicate"}
                </Button>
                <NewButton folder={document.readOnly ? "" : folderName(path)} />
            </Toolbar>
            <Split name="material:list" side="left" size={220}>
                <Panel title="Materials">
                    <MaterialList selected={path} onSelect={show} />
                </Panel>
                <Split name="material:properties" side="right" size={400}>
                    <>
                        <Viewport engine={engine} show={path} model={shape} tools={shapes} />
                        <ProblemList document={document} />
                    </>
                    <Sidebar document={document} engine={engine} />
                </Split>
            </Split>
        </Tool>
    );
}

export default function MaterialPage() {
    return (
        <NeedsFile actions={<NewButton />}>{(path) => <MaterialEditor path={path} />}</NeedsFile>
    );
}
