// The part of a tool's toolbar that belongs to its file: the name, save, undo, redo and problems.

import { CircleAlert, Ellipsis, Redo2, Save, TriangleAlert, Undo2 } from "lucide-preact";
import { Badge, Button, type MenuItem, counted, fileName, folderName } from "../look";
import { openMenu, useShortcut } from "../look";
import { go } from "../shell/route";
import { ConflictDialog } from "./ConflictDialog";
import { showInText } from "./ProblemList";
import type { Document } from "./document";
import { saveAll, unsavedDocuments } from "./documents";
import "./documents.css";
import { isError } from "./problems";

interface DocumentBarProps {
    /** The one that is named, and that undo acts on. */
    document: Document;
    /** Others that the same tool edits. Save writes them too. */
    companions?: readonly Document[];
    /** For a text editor: offers to save a text that has errors. */
    maySaveErrors?: boolean;
}

/** What is half typed in a field belongs in the file too. */
function finishTyping(): void {
    if (window.document.activeElement?.matches(".field-box input")) {
        (window.document.activeElement as HTMLElement).blur();
    }
}

function Problems({ document }: { document: Document }) {
    const problems = document.problems.value;
    const errors = problems.filter(isError).length;
    const items = problems.slice(0, 20).map((problem) => ({
        label: `${fileName(problem.path)}:${problem.line}  ${problem.message.slice(0, 140)}`,
        icon: isError(problem) ? CircleAlert : TriangleAlert,
        run: () => showInText(problem),
    }));

    return problems.length === 0 ? null : (
        <Button look="quiet" title="Show the problems" onClick={(event) => openMenu(event, items)}>
            <Badge tone={errors > 0 ? "error" : "warning"}>
                {errors > 0 ? counted(errors, "error") : counted(problems.length, "warning")}
            </Badge>
        </Button>
    );
}

export function DocumentBar({ document, companions = [], maySaveErrors }: DocumentBarProps) {
    const own = [...new Set([document, ...companions])];
    const isDirty = own.some(({ dirty }) => dirty.value);
    const contested = own.find(({ conflict }) => conflict.value);
    const folder = folderName(document.path);

    function save(documents?: readonly Document[]): Promise<boolean> {
        finishTyping();
        return saveAll(documents);
    }

    useShortcut("Ctrl+Y", "Redo", () => document.redo());
    useShortcut("Ctrl+Shift+S", "Save all", () => save());

    function showMenu(event: Event): void {
        const unsaved = unsavedDocuments.value.map(({ path }) => path);
        const items: MenuItem[] = [
            {
                label: `Save all (${unsaved.length})`,
                title: unsaved.join("\n"),
                shortcut: "Ctrl+Shift+S",
                disabled: unsaved.length === 0,
                run: () => save(),
            },
            {
                label: "Revert to the saved file",
                disabled: !document.dirty.value,
                run: () => document.revert(),
            },
            maySaveErrors
                ? {
                      label: "Save despite errors",
                      disabled: !document.dirty.value,
                      run: () => document.save({ despiteErrors: true }),
                  }
                : { label: "Edit as text", run: () => go("text", { path: document.path }) },
        ];
        openMenu(event, items);
    }

    return (
        <div class="document-bar" data-dirty={isDirty}>
            <span class="document-name" title={document.failure.value ?? document.path}>
                {folder && <span class="faint clip">{folder}/</span>}
                <strong>{fileName(document.path)}</strong>
                <span class="document-dot" role="img" aria-label={isDirty ? "Unsaved" : "Saved"} />
            </span>
            {document.readOnly && <Badge>Built in, read-only</Badge>}
            {document.state.value === "failed" && <Badge tone="error">{document.failure}</Badge>}
            <Button icon={Save} title="Save" shortcut="Ctrl+S" onClick={() => save(own)} />
            <Button
                icon={Undo2}
                title="Undo"
                shortcut="Ctrl+Z"
                disabled={!document.canUndo.value}
                onClick={() => document.undo()}
            />
            <Button
                icon={Redo2}
                title="Redo"
                shortcut="Ctrl+Shift+Z"
                disabled={!document.canRedo.value}
                onClick={() => document.redo()}
            />
            <Button icon={Ellipsis} title="More for this file" onClick={showMenu} />
            {own.map((each) => (
                <Problems key={each.path} document={each} />
            ))}
            {contested?.conflict.value && (
                <ConflictDialog document={contested} disk={contested.conflict.value} />
            )}
        </div>
    );
}
