// The unit editor: the level editor's panels on one entity, which can be set going where it stands.

import { useSignal, useSignalEffect } from "@preact/signals";
import { Play, Square } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { useViewCamera } from "../../viewport/camera";
import type { EntityEditor } from "../level/editor";
import { NewFileButton } from "../level/NewFileButton";
import { Workbench, useEntityEditor } from "../level/Workbench";

/** Lets its animations, effects and bodies run. Stopping puts it back as the file has it. */
function PreviewButton({ editor }: { editor: EntityEditor }) {
    const { engine } = editor;
    const isPlaying = useSignal(false);

    // An engine that has started again stands still.
    useSignalEffect(() => {
        if (editor.staging.value) {
            isPlaying.value = false;
        }
    });

    async function toggle(): Promise<void> {
        isPlaying.value = !isPlaying.peek();
        await engine.call("editor.play", [isPlaying.peek()]);
        await engine.call("editor.restart");
    }

    return (
        <Button
            icon={isPlaying.value ? Square : Play}
            title="Let its animations, effects and bodies run"
            shortcut="F5"
            onClick={toggle}
        >
            {isPlaying.value ? "Stop" : "Preview"}
        </Button>
    );
}

function UnitEditor({ path }: { path: string }) {
    const editor = useEntityEditor(path, true);
    const camera = useViewCamera();
    useLayoutEffect(() => editor.select([editor.root.peek()]), [editor]);

    return <Workbench editor={editor} camera={camera} tools={<PreviewButton editor={editor} />} />;
}

export default function UnitPage() {
    return (
        <NeedsFile actions={<NewFileButton title="Unit" ending=".unit" text="" />}>
            {(path) => <UnitEditor key={path} path={path} />}
        </NeedsFile>
    );
}
