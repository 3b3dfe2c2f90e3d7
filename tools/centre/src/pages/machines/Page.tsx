// Every running game side by side, what each mirrors, and the file server for other machines.

import { MonitorSmartphone, Play, Plug } from "lucide-preact";
import { unsavedDocuments } from "../../documents/documents";
import { targets } from "../../link/targets";
import { Button, counted, Empty, Spacer, Split, Tool, Toolbar } from "../../look";
import { askToAttach } from "../../shell/AttachDialog";
import { runProject } from "../../shell/running";
import { FileServerPanel } from "./FileServerPanel";
import { GamesLog } from "./GamesLog";
import { TargetCard } from "./TargetCard";
import "./machines.css";

function Cards() {
    if (targets.value.length === 0) {
        return (
            <Empty icon={MonitorSmartphone} title="No game is running">
                Run one here, or attach to one on any machine. Each shows your edits before they are
                saved, and can follow the level editor's camera.
            </Empty>
        );
    }
    return (
        <div class="target-cards fill scroll">
            {targets.value.map((target) => (
                <TargetCard key={target.id} target={target} />
            ))}
        </div>
    );
}

function Unsaved() {
    const paths = unsavedDocuments.value.map(({ path }) => path);
    return paths.length === 0 ? null : (
        <span class="warning clip" title={paths.join("\n")}>
            {counted(paths.length, "unsaved file")}: {paths.join(", ")}
        </span>
    );
}

export default function Machines() {
    return (
        <Tool>
            <Toolbar>
                <Button icon={Play} onClick={() => runProject()}>
                    Run here
                </Button>
                <Button icon={Plug} onClick={askToAttach}>
                    Attach…
                </Button>
                <Spacer />
                <Unsaved />
            </Toolbar>
            <Split name="machines" side="right" size={360}>
                <Split name="machines-log" side="bottom" size={260}>
                    <Cards />
                    <GamesLog />
                </Split>
                <FileServerPanel />
            </Split>
        </Tool>
    );
}
