// The level editor. Workbench.tsx has all that it shares with the unit editor.

import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { NeedsFile } from "../../shell/FileChooser";
import { levelCamera } from "./camera";
import { NewFileButton } from "./NewFileButton";
import { PlayButtons, PlayCover } from "./play/Play";
import { PlaySession } from "./play/session";
import { placeCamera, rememberCamera } from "./viewpoint";
import { Workbench, useEntityEditor } from "./Workbench";

function LevelEditor({ path }: { path: string }) {
    const editor = useEntityEditor(path, false);
    const session = useMemo(() => new PlaySession(editor), [editor]);
    const isLoaded = editor.document.state.value !== "loading";

    useEffect(() => () => session.stop(), [session]);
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
            tools={<PlayButtons session={session} path={path} />}
            cover={<PlayCover session={session} />}
        />
    );
}

export default function LevelPage() {
    return (
        <NeedsFile actions={<NewFileButton kind="level" text={"entities = [\n]\n"} />}>
            {(path) => <LevelEditor key={path} path={path} />}
        </NeedsFile>
    );
}
