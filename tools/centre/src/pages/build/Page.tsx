import {
    Circle,
    CircleCheck,
    CircleDashed,
    CircleSlash,
    CircleX,
    FlaskConical,
    Hammer,
    ListChecks,
    LoaderCircle,
    Package,
    Play,
    Square,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { saveAll, unsavedDocuments } from "../../documents/documents";
import {
    Button,
    Checkbox,
    counted,
    Divider,
    SearchBox,
    Spacer,
    Tabs,
    Tool,
    Toolbar,
} from "../../look";
import { Output, Problems, Tests } from "./Results";
import {
    cancelSteps,
    type Command,
    isRunning,
    report,
    runBundle,
    runSteps,
    steps,
    testFilter,
} from "./steps";
import { chooseTarget, chosenTargets, targetNames, USUAL } from "./variants";
import "./build.css";

const COMMANDS = {
    build: {
        title: "Compile",
        icon: Hammer,
        summary: "Every file that has changed",
        keys: "Ctrl+B",
    },
    test: { title: "Test", icon: FlaskConical, summary: "tests/*.lua, with no screen", keys: "F7" },
    pack: {
        title: "Pack",
        icon: Package,
        summary: "bundle/, which runs on its own",
        keys: undefined,
    },
};

const STATES = {
    idle: { icon: Circle, tone: "faint", text: undefined },
    waiting: { icon: CircleDashed, tone: "dim", text: "Waiting" },
    running: { icon: LoaderCircle, tone: "build-running", text: undefined },
    passed: { icon: CircleCheck, tone: "good", text: undefined },
    failed: { icon: CircleX, tone: "error", text: undefined },
    cancelled: { icon: CircleSlash, tone: "warning", text: "Cancelled" },
    skipped: { icon: CircleSlash, tone: "faint", text: "Skipped" },
};

const VIEWS = { problems: Problems, tests: Tests, output: Output };

function StepCard({ command }: { command: Command }) {
    const step = steps.value[command];
    const state = step?.state ?? "idle";
    const { title, summary } = COMMANDS[command];
    const { icon: Icon, tone, text } = STATES[state];

    return (
        <section class="build-step" aria-label={`${title}: ${state}`}>
            <Icon class={tone} />
            <strong>{title}</strong>
            <span class="faint">
                {step?.seconds !== undefined && `${step.seconds.toFixed(1)} s`}
            </span>
            {state === "running" ? (
                <progress key={step?.progress === undefined} value={step?.progress} />
            ) : (
                <span class="dim clip">{text ?? step?.summary ?? summary}</span>
            )}
        </section>
    );
}

/** The commands read the disk, so they would not see unsaved edits. */
function UnsavedNotice() {
    const count = unsavedDocuments.value.length;
    if (count === 0) {
        return null;
    }

    return (
        <>
            <span class="warning">{counted(count, "unsaved file")} will be left out</span>
            <Button onClick={() => saveAll()}>Save all</Button>
        </>
    );
}

function Targets() {
    if (targetNames.value.length === 1) {
        return null;
    }

    return (
        <Toolbar>
            <span class="dim">Targets</span>
            {targetNames.value.map((name) => (
                <Checkbox
                    key={name}
                    checked={chosenTargets.value.includes(name)}
                    disabled={isRunning.value}
                    onChange={(isChosen) => chooseTarget(name, isChosen)}
                >
                    {name === USUAL ? "The usual files" : name}
                </Checkbox>
            ))}
        </Toolbar>
    );
}

export default function Build() {
    const [view, setView] = useState<keyof typeof VIEWS>("problems");
    const commands: Command[] = ["build", "test", "pack"];
    const { problems, tests } = report.value;
    const View = VIEWS[view];

    const tabs = [
        ["problems", problems.length > 0 ? `Problems (${problems.length})` : "Problems"],
        ["tests", tests.length > 0 ? `Tests (${tests.length})` : "Tests"],
        ["output", "Output"],
    ] as const;

    return (
        <Tool>
            <Toolbar>
                <Button
                    icon={ListChecks}
                    look="primary"
                    shortcut="Ctrl+Enter"
                    disabled={isRunning.value}
                    onClick={() => runSteps(commands)}
                >
                    Run all
                </Button>
                {commands.map((command) => (
                    <Button
                        key={command}
                        icon={COMMANDS[command].icon}
                        shortcut={COMMANDS[command].keys}
                        disabled={isRunning.value}
                        onClick={() => runSteps([command])}
                    >
                        {COMMANDS[command].title}
                    </Button>
                ))}
                <Button icon={Play} disabled={isRunning.value} onClick={runBundle}>
                    Run bundle
                </Button>
                <Button
                    icon={Square}
                    title="Cancel"
                    disabled={!isRunning.value}
                    onClick={cancelSteps}
                />
                <Divider />
                <SearchBox
                    placeholder="Only tests named"
                    value={testFilter.value}
                    onChange={(text) => (testFilter.value = text)}
                />
                <Spacer />
                <UnsavedNotice />
            </Toolbar>
            <Targets />
            <div class="build-steps">
                {commands.map((command) => (
                    <StepCard key={command} command={command} />
                ))}
            </div>
            <Tabs value={view} choices={tabs} onChange={setView} />
            <View />
        </Tool>
    );
}
