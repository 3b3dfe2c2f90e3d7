import { useDocument } from "../../documents/documents";
import { ProblemList } from "../../documents/ProblemList";
import { Panel, Split } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { go, route } from "../../shell/route";
import { FileEditor } from "./FileEditor";
import { FileTree } from "./FileTree";

function OpenFile({ path }: { path: string }) {
    const { line, column } = route.value.query;
    return (
        <>
            <FileEditor
                path={path}
                line={Number(line) || undefined}
                column={Number(column) || undefined}
            />
            <ProblemList
                document={useDocument(path)}
                onChoose={(problem) =>
                    go("text", { path: problem.path, line: problem.line, column: problem.column })
                }
            />
        </>
    );
}

export default function TextEditor() {
    return (
        <Split name="text" side="left" size={240}>
            <Panel title="Files">
                <FileTree path={route.value.query.path} onChoose={(path) => go("text", { path })} />
            </Panel>
            <NeedsFile>{(path) => <OpenFile path={path} />}</NeedsFile>
        </Split>
    );
}
