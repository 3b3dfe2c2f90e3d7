// Holds a tool's forms back until their file has been read, and says so if it cannot be.

import { FileWarning } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, Empty } from "../look";
import { openFile } from "../shell/route";
import type { Document } from "./document";

interface WhenLoadedProps {
    document: Document;
    /** For a file that saving may create. */
    mayBeMissing?: boolean;
    children: ComponentChildren;
}

export function WhenLoaded({ document, mayBeMissing, children }: WhenLoadedProps) {
    const { path } = document;
    const state = document.state.value;
    const error = document.syntaxError.value;

    if (state === "failed" || (state === "missing" && !mayBeMissing && !document.dirty.value)) {
        return (
            <Empty icon={FileWarning} title={`${path} cannot be read`}>
                {document.failure.value ?? "There is no such file."}
            </Empty>
        );
    }
    if (error) {
        const show = (
            <Button onClick={() => openFile(path, error.line, error.column)}>Show the line</Button>
        );
        return (
            <Empty icon={FileWarning} title={`Line ${error.line} cannot be read`} actions={show}>
                {error.message}
            </Empty>
        );
    }
    return state === "loading" ? null : <>{children}</>;
}
