// Running the project, and the games that are running.

import {
    CircleAlert,
    FlaskConical,
    Gamepad2,
    Hammer,
    Package,
    Play,
    Plug,
    Square,
    Unplug,
} from "lucide-preact";
import { files } from "../../link/project";
import {
    stopTarget,
    chooseTarget,
    failedGame,
    nameOf,
    type Target,
    targets,
} from "../../link/targets";
import { Badge, Button, Checkbox, Divider, Select, Spacer } from "../../look";
import { askToAttach } from "../../shell/AttachDialog";
import { go } from "../../shell/route";
import {
    chosenPipeline,
    runModes,
    runProject,
    type RunSettings,
    runSettings,
} from "../../shell/running";
import { type Command, runSteps } from "../build/steps";
import { pages } from "../pages";

const GAME_TOOLS = ["console", "inspector", "profiler", "timeline"];

function change(settings: Partial<RunSettings>): void {
    runSettings.value = { ...runSettings.value, ...settings };
}

function build(command: Command): void {
    void runSteps([command]);
    go("build");
}

function RunBar() {
    const pipelines = (files.value ?? [])
        .map(({ path }) => path)
        .filter(
            (path) => path.endsWith(".render_config") && !/^core\/.*(parts\/|overlay)/.test(path),
        );

    return (
        <div class="row centre-run">
            <Button icon={Play} look="primary" onClick={() => runProject()}>
                Run
            </Button>
            <Select
                title="Where the game runs"
                value={runSettings.value.mode}
                choices={Object.entries(runModes) as [RunSettings["mode"], string][]}
                onChange={(mode) => change({ mode })}
            />
            <Select
                title="The pipeline that draws it"
                value={chosenPipeline()}
                choices={[["", "The project's pipeline"], ...pipelines]}
                disabled={runSettings.value.mode === "simulation"}
                onChange={(pipeline) => change({ pipeline })}
            />
            <Checkbox checked={runSettings.value.paused} onChange={(paused) => change({ paused })}>
                Start paused
            </Checkbox>
            <Spacer />
            <Button icon={Plug} onClick={askToAttach}>
                Attach
            </Button>
            <Divider />
            <Button icon={Hammer} onClick={() => build("build")}>
                Compile
            </Button>
            <Button icon={FlaskConical} onClick={() => build("test")}>
                Test
            </Button>
            <Button icon={Package} onClick={() => build("pack")}>
                Pack
            </Button>
        </div>
    );
}

function GameRow({ game }: { game: Target }) {
    const isOwn = game.kind === "game";
    const isReady = game.engine.state.value === "ready";

    function look(tool: string): void {
        chooseTarget(game.id);
        go(tool);
    }

    return (
        <li class="row" aria-label={game.name}>
            <Gamepad2 class="dim" />
            <strong>{game.name}</strong>
            <Badge tone={isReady ? "good" : "warning"}>
                {isReady ? (isOwn ? "Running" : "Attached") : "Starting"}
            </Badge>
            <Spacer />
            {pages
                .filter(({ name }) => GAME_TOOLS.includes(name))
                .map(({ name, title, icon }) => (
                    <Button key={name} icon={icon} look="quiet" onClick={() => look(name)}>
                        {title}
                    </Button>
                ))}
            <Divider />
            <Button icon={isOwn ? Square : Unplug} onClick={() => stopTarget(game)}>
                {isOwn ? "Stop" : "Detach"}
            </Button>
        </li>
    );
}

export function Games() {
    const failed = failedGame.value;
    return (
        <section class="centre-games" aria-label="Games">
            <RunBar />
            <ul>
                {targets.value.map((game) => (
                    <GameRow key={game.id} game={game} />
                ))}
                {failed && (
                    <li>
                        <div class="row error">
                            <CircleAlert /> {nameOf(failed)} ended with status {failed.status}
                        </div>
                        {failed.log && <pre>{failed.log.trim()}</pre>}
                    </li>
                )}
            </ul>
        </section>
    );
}
