import { FileX } from "lucide-preact";
import { CodeEditor } from "../../code/CodeEditor";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { useEditorEngine } from "../../link/engine";
import { Button, Empty, Spacer, Toolbar } from "../../look";
import { go, toolOfFile } from "../../shell/route";

interface FileEditorProps {
    path: string;
    line?: number;
    column?: number;
}

/** The text of a file, with the compiler's errors in place, beneath its bar. */
export function FileEditor({ path, line, column }: FileEditorProps) {
    useFollowDocuments(useEditorEngine());
    const document = useDocument(path);
    const tool = toolOfFile(path);
    const state = document.state.value;

    return (
        <>
            <Toolbar>
                <DocumentBar document={document} maySaveErrors />
                <Spacer />
                {tool && (
                    <Button icon={tool.icon} look="quiet" onClick={() => go(tool.name, { path })}>
                        Open in the {tool.title.toLowerCase()}
                    </Button>
                )}
            </Toolbar>
            {state === "failed" && (
                <Empty icon={FileX} title="This file cannot be shown as text">
                    {document.failure.value}
                </Empty>
            )}
            {(state === "ready" || state === "missing") && (
                <CodeEditor key={path} document={document} line={line} column={column} />
            )}
        </>
    );
}
