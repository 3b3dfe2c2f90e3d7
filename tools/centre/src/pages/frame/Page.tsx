import { Split } from "../../look";
import { NeedsFile } from "../../shell/FileChooser";
import { NeedsTarget } from "../../shell/NeedsTarget";
import { FrameView } from "./FrameView";
import { Source } from "./Source";
import "./frame.css";

export default function Page() {
    return (
        <Split name="frame" side="right" size={660}>
            <NeedsTarget>{(engine) => <FrameView engine={engine} />}</NeedsTarget>
            <NeedsFile>{(path) => <Source path={path} />}</NeedsFile>
        </Split>
    );
}
