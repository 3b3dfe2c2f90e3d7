// Plays the level as it is in the editor, saved or not, in a game of its own.

import { signal } from "@preact/signals";
import { TextBuffer } from "../../../documents/buffer";
import { openDocument, unsavedDocuments } from "../../../documents/documents";
import { isError } from "../../../documents/problems";
import type { Engine } from "../../../link/engine";
import { hub } from "../../../link/hub";
import { isClosedError, messageOf } from "../../../link/rpc";
import { type Target, startGame } from "../../../link/targets";
import { toast } from "../../../look";
import { fromAngles } from "../../../viewport/rotations";
import { UP, type Vec3, addScaled } from "../../../viewport/vectors";
import type { EntityEditor } from "../editor";
import { spotAt } from "../edits/placing";

/** Where a player stands, and the degrees about Y that it faces. */
interface Start {
    readonly position: Vec3;
    readonly yaw: number;
}

export const PROJECT_FILE = "project.sjson";

/** Who walks in a level that has nobody to play. */
const VISITOR = "core/units/first_person.unit";

/** The metres that it is put clear of the surface. A body's origin is not at its feet. */
const CLEARANCE = 0.6;

/** The game begins again once it has all the unsaved text, so that its scripts start with that. */
async function stageLevel(game: Engine, level: string): Promise<void> {
    for (const { path, text } of unsavedDocuments.peek()) {
        await game.call("content.override", [path, text.peek()]);
    }

    const project = new TextBuffer();
    project.replaceText((await openDocument(PROJECT_FILE)).text.peek());
    if (project.get(["level"]) !== level) {
        project.set(["level"], level);
        await game.call("content.override", [PROJECT_FILE, project.text.peek()]);
    }

    await game.call("engine.restart");
}

async function findPlayer(game: Engine): Promise<number | null> {
    const played = await game.call<number | null>("player.entity");
    return played ?? game.call<number | null>("entity.find", ["player"]);
}

async function placePlayer(game: Engine, { position, yaw }: Start): Promise<void> {
    const player = (await findPlayer(game)) ?? (await game.call<number>("entity.spawn", [VISITOR]));
    const has = (component: string) => game.call<boolean>("entity.has", [player, component]);

    await game.call("entity.set_rotation", [player, fromAngles([0, yaw, 0])]);
    await game.call((await has("body")) ? "body.teleport" : "entity.set_position", [
        player,
        position,
    ]);
    await game.call("entity.jump", [player]);
    if (await has("player")) {
        await game.call("entity.set", [player, "player.yaw", yaw]);
    }
}

async function startInView(editor: EntityEditor): Promise<Start | undefined> {
    const { view } = editor;
    if (!view) {
        return undefined;
    }

    const { position, normal } = await spotAt(view);

    // The foot of a wall is as near to the floor as to the wall.
    const lift = CLEARANCE * (1 - Math.abs(normal[1]));
    return {
        position: addScaled(addScaled(position, normal, CLEARANCE), UP, lift),
        yaw: view.camera.orbit.peek().yaw % 360,
    };
}

function flagsFor(editor: EntityEditor, inWindow: boolean): string[] {
    const { width = 0, height = 0 } = editor.view?.size.peek() ?? {};
    const size = inWindow || width * height === 0 ? [] : ["--size", `${width}x${height}`];
    return ["--paused", ...size];
}

async function begin(game: Engine, level: string, start: Start | undefined): Promise<void> {
    await stageLevel(game, level);

    // The first tick runs the scripts' `init`, and spawns whoever a player start has.
    await game.call("engine.step", [1]);
    if (start) {
        await placePlayer(game, start);
    }
    await game.call("engine.resume");
}

interface Playing {
    readonly level: string;
    readonly inWindow: boolean;
    /** There once it is worth watching. */
    readonly engine?: Engine;
}

class PlaySession {
    readonly playing = signal<Playing | undefined>(undefined);

    /** Ends the game that is running or starting. */
    private ending: AbortController | undefined;

    async start(editor: EntityEditor, from: "here" | "start", inWindow: boolean): Promise<void> {
        const level = editor.document.path;
        const error = editor.document.problems.peek().find(isError);
        if (error) {
            toast(`First mend ${error.path}:${error.line}: ${error.message}`, "warning");
            return;
        }

        this.stop();
        const ending = (this.ending = new AbortController());
        this.playing.value = { level, inWindow };

        try {
            const start = from === "here" ? await startInView(editor) : undefined;
            const game = await startGame({ window: inWindow, flags: flagsFor(editor, inWindow) });
            this.adopt(game, ending.signal);
            await begin(game.engine, level, start);
            if (!ending.signal.aborted) {
                this.playing.value = { level, inWindow, engine: game.engine };
            }
        } catch (error) {
            if (!ending.signal.aborted) {
                this.stop();
                const reason = isClosedError(error) ? "it ended as it started" : messageOf(error);
                toast(`The level cannot be played: ${reason}`, "error");
            }
        }
    }

    stop(): void {
        this.ending?.abort();
        this.playing.value = undefined;
    }

    /** Ties the game's life to this session's, both ways. */
    private adopt({ id, engine }: Target, ended: AbortSignal): void {
        const stops = [
            engine.state.subscribe((state) => state === "ended" && !ended.aborted && this.stop()),
            engine.on("log", ({ level, text }) => level === "error" && toast(text, "error")),
        ];

        const end = () => {
            stops.forEach((stop) => stop());
            hub.call("engines.stop", [id]).catch(() => undefined);
        };
        if (ended.aborted) {
            end();
        }
        ended.addEventListener("abort", end);
    }
}

/** It outlasts the page, so that the system tools can look into its game. */
export const session = new PlaySession();
