import { ChevronRight, Keyboard, Play, Search, Square } from "lucide-preact";
import { project } from "../link/project";
import { stopTarget, chooseTarget, target, targets } from "../link/targets";
import { boundShortcuts, Button, Dialog, Divider, Select, showOverlay, Spacer } from "../look";
import { CameraToggle } from "../mirror/CameraToggle";
import type { Page } from "../pages/pages";
import { FileChooser } from "./FileChooser";
import { openFile, routeTo } from "./route";
import { runProject } from "./running";

async function goToFile(): Promise<void> {
    const path = await showOverlay<string | undefined>((close) => (
        <Dialog title="Go to a file" width={560} onClose={() => close(undefined)}>
            <FileChooser onChoose={close} />
        </Dialog>
    ));
    if (path !== undefined) {
        openFile(path);
    }
}

function showShortcuts(): Promise<undefined> {
    const titles = new Map(boundShortcuts().map(({ keys, title }) => [keys, title]));
    return showOverlay((close) => (
        <Dialog
            title="Keyboard shortcuts"
            width={620}
            onClose={() => close(undefined)}
            actions={<Button onClick={() => close(undefined)}>Close</Button>}
        >
            <div class="shortcut-list">
                {[...titles].map(([keys, title]) => (
                    <div key={keys} class="row">
                        <span class="fill">{title}</span>
                        <kbd>{keys}</kbd>
                    </div>
                ))}
            </div>
        </Dialog>
    ));
}

function Games() {
    const game = target.value;
    return (
        <>
            {game && (
                <Select
                    title="The game that the system tools look at"
                    value={game.id}
                    choices={targets.value.map(({ id, name }) => [id, name] as const)}
                    onChange={chooseTarget}
                />
            )}
            <Button icon={Play} title="Run the game" shortcut="F6" onClick={() => runProject()} />
            <Button
                icon={Square}
                title="Stop the game"
                shortcut="F8"
                disabled={!game}
                onClick={() => game && stopTarget(game)}
            />
            <CameraToggle />
        </>
    );
}

export function TopBar({ page }: { page: Page | undefined }) {
    return (
        <header class="top-bar">
            <a class="dim" href={routeTo("centre")} title={project.value?.root ?? undefined}>
                {project.value?.name || "Cirrate"}
            </a>
            <ChevronRight class="faint" />
            <h1>{page?.title}</h1>
            <Spacer />
            {project.value?.root && (
                <>
                    <Games />
                    <Divider />
                    <Button
                        icon={Search}
                        title="Go to a file"
                        shortcut="Ctrl+P"
                        onClick={goToFile}
                    />
                </>
            )}
            <Button
                icon={Keyboard}
                title="Keyboard shortcuts"
                shortcut="?"
                onClick={showShortcuts}
            />
        </header>
    );
}
