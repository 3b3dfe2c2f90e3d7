// The machine as it runs on the stage: what it is doing, and what the user has told it.

import { signal } from "@preact/signals";
import type { Engine } from "../../link/engine";
import { latestOnly } from "../../viewport/latest";
import { unlessClosed } from "../../viewport/playback";

/** The answer of `editor.machine`. */
export interface Status {
    layers: Partial<Record<string, { state: string; phase: number }>>;
    variables: Partial<Record<string, number>>;
}

export type Character = Record<string, number | boolean>;

export class Rehearsal {
    readonly status = signal<Status | null>(null);
    readonly clips = signal<readonly string[]>([]);
    readonly character = signal<Character>({ grounded: true });

    /** The variables that the user has set. They hold through a restart, as the character does. */
    readonly told = signal<Partial<Record<string, number>>>({});

    private entity: number | null = null;

    private readonly sendCharacter = latestOnly((character: Character) =>
        this.engine.call("editor.character", [character]),
    );

    // A variable that is refused is one that the last text to compile does not have.
    private readonly sendVariables = latestOnly((values: Partial<Record<string, number>>) =>
        Promise.allSettled(
            Object.entries(values).map((each) =>
                this.engine.call("machine.set", [this.entity, ...each]),
            ),
        ),
    );

    constructor(private readonly engine: Engine) {}

    /** After each staging. */
    adopt(entity: number | null): void {
        this.entity = entity;
        this.sendCharacter(this.character.peek());
        this.sendVariables(this.told.peek());
    }

    async restart(): Promise<void> {
        this.adopt(await this.engine.call<number | null>("editor.restart"));
    }

    readonly follow = async (): Promise<void> => {
        this.status.value = await this.engine.call<Status | null>("editor.machine");
    };

    /** After each text that the compiler has seen, since one may add clips. */
    async listClips(): Promise<void> {
        const asked = this.engine.call<string[]>("animation.clips", [this.entity]);
        this.clips.value = await asked.catch(() => this.clips.peek());
    }

    pretend(sense: string, value: number | boolean): void {
        this.character.value = { ...this.character.peek(), [sense]: value };
        this.sendCharacter(this.character.peek());
    }

    set(variable: string, value: number): void {
        this.told.value = { ...this.told.peek(), [variable]: value };
        this.sendVariables(this.told.peek());
    }

    send(event: string): Promise<unknown> {
        return this.engine.call("machine.send", [this.entity, event]).catch(unlessClosed);
    }

    go(layer: string, state: string): Promise<unknown> {
        return this.engine.call("machine.go", [this.entity, layer, state, 0.2]).catch(unlessClosed);
    }
}
