// The toolbar's buttons for adding entities and choosing how they are manipulated.

import { Axis3d, ChevronDown, Globe, Magnet, Move, Plus, RotateCw, Scaling } from "lucide-preact";
import { RulerDimensionLine } from "lucide-preact";
import { Button, Divider, type MenuItem, Select, useShortcut } from "../../../look";
import { commandGroups, openAddMenu, openCommandMenu } from "../commands";
import type { EntityEditor } from "../editor";
import { prefer, preferences } from "../preferences";

const MODES = [
    { mode: "move", title: "Move", shortcut: "W", icon: Move },
    { mode: "rotate", title: "Rotate", shortcut: "E", icon: RotateCw },
    { mode: "scale", title: "Scale", shortcut: "R", icon: Scaling },
    { mode: "resize", title: "Resize by a face", shortcut: "T", icon: RulerDimensionLine },
] as const;

const METRES = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 4].map((step) => [step, `${step} m`] as const);
const DEGREES = [1, 5, 15, 45, 90].map((step) => [step, `${step}°`] as const);

function Binding({ command }: { command: MenuItem }) {
    useShortcut(command.shortcut, command.label, () => command.disabled || command.run());
    return null;
}

function CommandShortcuts({ editor }: { editor: EntityEditor }) {
    const commands = commandGroups(editor).flat();
    return (
        <>
            {commands.map((command) => (
                <Binding key={command.label} command={command} />
            ))}
        </>
    );
}

export function EditingTools({ editor }: { editor: EntityEditor }) {
    const { mode, isLocal, snaps, metresStep, degreesStep } = preferences.value;
    return (
        <>
            <Button icon={Plus} shortcut="Shift+A" onClick={(event) => openAddMenu(editor, event)}>
                Add
            </Button>
            <Button look="quiet" onClick={(event) => openCommandMenu(editor, event)}>
                Edit <ChevronDown />
            </Button>
            <CommandShortcuts editor={editor} />
            <Divider />
            {MODES.map((each) => (
                <Button
                    key={each.mode}
                    {...each}
                    pressed={each.mode === mode}
                    onClick={() => prefer({ mode: each.mode })}
                />
            ))}
            <Button
                icon={isLocal ? Axis3d : Globe}
                look="quiet"
                title="Use the world's axes, or the entity's own"
                shortcut="L"
                onClick={() => prefer({ isLocal: !isLocal })}
            >
                {isLocal ? "Local" : "World"}
            </Button>
            <Divider />
            <Button
                icon={Magnet}
                title="Snap; Ctrl does the opposite during a drag"
                shortcut="Y"
                pressed={snaps}
                onClick={() => prefer({ snaps: !snaps })}
            />
            <Select
                title="Grid step"
                value={metresStep}
                choices={METRES}
                onChange={(step) => prefer({ metresStep: step })}
            />
            <Select
                title="Angle step"
                value={degreesStep}
                choices={DEGREES}
                onChange={(step) => prefer({ degreesStep: step })}
            />
        </>
    );
}
