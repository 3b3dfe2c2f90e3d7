// Asks what to do when a file changes on disk while it has unsaved edits.

import { useMemo } from "preact/hooks";
import { Button, Dialog, counted } from "../look";
import type { Document, Stored } from "./document";
import "./documents.css";
import { hunksBetween } from "./merge";

const MOST_HUNKS = 8;
const MOST_LINES = 6;

function excerpt(lines: readonly string[]): string {
    const more = lines.length > MOST_LINES ? ["…"] : [];
    return [...lines.slice(0, MOST_LINES), ...more].join("\n");
}

export function ConflictDialog({ document, disk }: { document: Document; disk: Stored }) {
    const text = document.text.value;
    const hunks = useMemo(() => hunksBetween(text, disk.text), [text, disk]);
    const canMerge = useMemo(() => document.merged() !== undefined, [text, disk]);
    const isGone = disk.version === null;

    const actions = (
        <>
            <Button onClick={() => document.resolve("mine")}>Keep mine</Button>
            <Button title="Undo brings yours back" onClick={() => document.resolve("theirs")}>
                {isGone ? "Discard mine" : "Take the disk's"}
            </Button>
            {canMerge && !isGone && (
                <Button look="primary" onClick={() => document.resolve("both")}>
                    Keep both
                </Button>
            )}
        </>
    );
    return (
        <Dialog
            title={`${document.path} ${isGone ? "was removed" : "changed on disk"}`}
            width={isGone ? 440 : 720}
            actions={actions}
            onClose={() => document.postponeConflict()}
        >
            {/* With the focus on a button, keys that were meant for a field would answer. */}
            <p class="conflict-question" tabIndex={-1} autofocus>
                You have unsaved edits. Nothing is written until you save.
            </p>
            {!isGone && (
                <div class="conflict-lines">
                    <span class="dim">Line</span>
                    <span class="dim">Yours</span>
                    <span class="dim">On disk</span>
                    {hunks.slice(0, MOST_HUNKS).map((hunk) => (
                        <>
                            <span class="faint mono">{hunk.line}</span>
                            <pre>{excerpt(hunk.first)}</pre>
                            <pre>{excerpt(hunk.second)}</pre>
                        </>
                    ))}
                </div>
            )}
            {hunks.length > MOST_HUNKS && (
                <p class="dim">And {counted(hunks.length - MOST_HUNKS, "more difference")}.</p>
            )}
        </Dialog>
    );
}
