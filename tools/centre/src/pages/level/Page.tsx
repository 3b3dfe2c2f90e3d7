// The level editor. Workbench.tsx has all that it shares with the unit editor.

import { useLayoutEffect } from "preact/hooks";
import { NeedsFile } from "../../shell/FileChooser";
import { levelCamera } from "./camera";
import { NewFileButton } from "./NewFileButton";
import { PlayButtons, PlayCover } from "./play/Play";
import { placeCamera, rememberCamera } from "./viewpoint";
import { Workbench, useEntityEditor } from "./Workbench";

function LevelEditor({ path }: { path: string }) {
    const editor = useEntityEditor(path, false);
    const isLoaded = editor.document.state.value !== "loading";

    useLayoutEffect(() => {
        if (!isLoaded) {
            return undefined;
        }

        const remember = () => rememberCamera(path);
        placeCamera(path, editor.root.peek());
        addEventListener("pagehide", remember);
        return () => {
            removeEventListener("pagehide", remember);
            remember();
        };
    }, [editor, path, isLoaded]);

    return (
        <Workbench
            editor={editor}
            camera={levelCamera}
            tools={<PlayButtons editor={editor} />}
            cover={<PlayCover level={path} />}
        />
    );
}

export default function LevelPage() {
    return (
        <NeedsFile
            actions={<NewFileButton title="Level" ending=".level" text={"entities = [\n]\n"} />}
        >
            {(path) => <LevelEditor key={path} path={path} />}
        </NeedsFile>
    );
}
