// The buttons that play the level, and the game's picture in place of the editor's.

import { ChevronDown, Flag, Play, Square } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { openDocument } from "../../../documents/documents";
import type { Engine } from "../../../link/engine";
import { Button, type MenuItem, openMenu, toast, useShortcut } from "../../../look";
import { Viewport } from "../../../viewport/Viewport";
import type { EntityEditor } from "../editor";
import { prefer, preferences } from "../preferences";
import { passControls } from "./controls";
import { PROJECT_FILE, session } from "./session";

async function makeFirstLevel(path: string): Promise<void> {
    const project = await openDocument(PROJECT_FILE);
    project.set(["level"], path);
    if (await project.save()) {
        toast(`The game now starts with ${path}.`, "good");
    }
}

export function PlayButtons({ editor }: { editor: EntityEditor }) {
    const { playsInWindow } = preferences.value;
    const fromStart = () => session.start(editor, "start", playsInWindow);
    useShortcut("Shift+F5", "Play from the start", fromStart);

    const placeToPlay = (label: string, inWindow: boolean): MenuItem => ({
        label,
        checked: playsInWindow === inWindow,
        run: () => {
            prefer({ playsInWindow: inWindow });
            return session.start(editor, "here", inWindow);
        },
    });

    const showMenu = (event: Event) =>
        openMenu(event, [
            { label: "Play from the start", icon: Play, shortcut: "Shift+F5", run: fromStart },
            "divider",
            placeToPlay("Play in the viewport", false),
            placeToPlay("Play in a window of its own", true),
            "divider",
            {
                label: "Start the game with this level",
                icon: Flag,
                run: () => makeFirstLevel(editor.document.path),
            },
        ]);

    return (
        <>
            {session.playing.value ? (
                <Button icon={Square} look="danger" shortcut="F5" onClick={() => session.stop()}>
                    Stop playing
                </Button>
            ) : (
                <Button
                    icon={Play}
                    look="primary"
                    shortcut="F5"
                    onClick={() => session.start(editor, "here", playsInWindow)}
                >
                    Play from here
                </Button>
            )}
            <Button icon={ChevronDown} title="More ways to play" onClick={showMenu} />
        </>
    );
}

function Game({ engine }: { engine: Engine }) {
    const element = useRef<HTMLDivElement>(null);
    useEffect(() => {
        element.current?.focus();
        return element.current ? passControls(element.current, engine) : undefined;
    }, [engine]);

    return (
        <div class="level-game" ref={element} tabIndex={0} role="region" aria-label="Game">
            <Viewport engine={engine} />
            <span class="level-readout">
                Click to look around. <kbd>Esc</kbd> frees the mouse, and <kbd>F5</kbd> stops.
            </span>
        </div>
    );
}

export function PlayCover({ level }: { level: string }) {
    const playing = session.playing.value;
    if (playing?.level !== level) {
        return null;
    }
    if (!playing.engine) {
        return <div class="viewport-notice">Starting the game…</div>;
    }
    return playing.inWindow ? null : <Game engine={playing.engine} />;
}
