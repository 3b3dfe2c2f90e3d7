// The layout that the level editor and the unit editor share.

import { FileWarning } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { ProblemList, showInText } from "../../documents/ProblemList";
import type { Problem } from "../../documents/problems";
import { useSchema } from "../../forms/schema";
import { useEditorEngine } from "../../link/engine";
import { Divider, Empty, Spacer, Split, Tool, Toolbar } from "../../look";
import type { ViewCamera } from "../../viewport/camera";
import { ContentPanel } from "../content/ContentPanel";
import { EntityEditor } from "./editor";
import { followClipboard } from "./edits/clipboard";
import { placeFile } from "./edits/placing";
import "./level.css";
import { EditingTools } from "./panels/EditingTools";
import { Outliner } from "./panels/Outliner";
import { Properties } from "./panels/Properties";
import { Scene } from "./panels/Scene";

const PLACEABLE_KINDS = ["unit", "model", "material", "effect", "sound", "script"];

/** The component that uses this must be made anew for another file. */
export function useEntityEditor(path: string, isUnit: boolean): EntityEditor {
    const engine = useEditorEngine();
    const document = useDocument(path);
    const editor = useMemo(
        () => new EntityEditor(document, engine, isUnit),
        [document, engine, isUnit],
    );
    const schema = useSchema(engine);

    useFollowDocuments(engine);
    useEffect(() => void (editor.schema.value = schema), [editor, schema]);
    useEffect(() => editor.follow(), [editor]);
    useEffect(() => followClipboard(editor), [editor]);
    return editor;
}

/** One that the forms can show leads to its entity, and any other to its line. */
function goToProblem(editor: EntityEditor, problem: Problem): void {
    const [node] = editor.nodesAt(problem.keyPath ? [problem.keyPath] : []);
    if (node && !editor.selection.peek().includes(node)) {
        editor.select([node]);
    } else {
        showInText(problem);
    }
}

interface WorkbenchProps {
    editor: EntityEditor;
    camera: ViewCamera;
    /** For the far end of the toolbar. */
    tools: ComponentChildren;
    /** Lies over the viewport. */
    cover?: ComponentChildren;
}

export function Workbench({ editor, camera, tools, cover }: WorkbenchProps) {
    const { document } = editor;
    const state = document.state.value;
    if (state === "loading") {
        return null;
    }
    if (state === "failed" || (state === "missing" && !document.dirty.value)) {
        return (
            <Empty icon={FileWarning} title={`${document.path} cannot be opened`}>
                {document.failure.value ?? "There is no such file."}
            </Empty>
        );
    }

    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={document} />
                <Divider />
                <EditingTools editor={editor} />
                <Spacer />
                {tools}
            </Toolbar>
            <Split name="level-properties" side="right" size={330}>
                <Split name="level-outliner" side="left" size={230}>
                    <Outliner editor={editor} />
                    <Split name="level-content" side="bottom" size={156}>
                        <>
                            <Scene editor={editor} camera={camera}>
                                {cover}
                            </Scene>
                            <ProblemList
                                document={document}
                                onChoose={(problem) => goToProblem(editor, problem)}
                            />
                        </>
                        <ContentPanel
                            kinds={PLACEABLE_KINDS}
                            onOpen={(path) => void placeFile(editor, path)}
                        />
                    </Split>
                </Split>
                <Properties editor={editor} />
            </Split>
        </Tool>
    );
}
