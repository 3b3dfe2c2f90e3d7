// A game's log, with what was typed to it and answered. It lasts while the game is attached.

import { signal } from "@preact/signals";
import type { Engine, LogLine } from "../../link/engine";
import { messageOf } from "../../link/rpc";

export type Level = LogLine["level"] | "typed" | "answer";

export interface Line {
    serial: number;
    level: Level;
    text: string;
}

const MOST_LINES = 20_000;

// A game that floods its log costs one update of the page in this long.
const GATHER_MS = 30;

export class Transcript {
    readonly lines = signal<readonly Line[]>([]);

    private gathered: Line[] = [];
    private serial = 0;

    constructor(private readonly engine: Engine) {
        void this.follow().catch((error: unknown) => this.add("error", messageOf(error)));
    }

    async run(line: string): Promise<void> {
        this.add("typed", `> ${line}`);
        try {
            const answer = await this.engine.call<string>("console.answer", [line]);
            if (line.trim() === "clear") {
                this.clear();
            } else if (answer) {
                this.add("answer", answer);
            }
        } catch (error) {
            this.add("error", messageOf(error));
        }
    }

    clear(): void {
        this.gathered = [];
        this.lines.value = [];
    }

    /** Lines and answers come in order, so what the game has kept ends where the new lines begin. */
    private async follow(): Promise<void> {
        const kept = await this.engine.call<Line[]>("inspect.log");
        kept.forEach(({ level, text }) => this.add(level, text));
        this.engine.on("log", ({ level, text }) => this.add(level, text));
    }

    private add(level: Level, text: string): void {
        if (this.gathered.length === 0) {
            setTimeout(() => this.show(), GATHER_MS);
        }
        for (const part of text.replace(/\n$/, "").split("\n")) {
            this.gathered.push({ serial: this.serial++, level, text: part });
        }
    }

    private show(): void {
        this.lines.value = this.lines.peek().concat(this.gathered).slice(-MOST_LINES);
        this.gathered = [];
    }
}

const transcripts = new WeakMap<Engine, Transcript>();

export function transcriptOf(engine: Engine): Transcript {
    const transcript = transcripts.get(engine) ?? new Transcript(engine);
    transcripts.set(engine, transcript);
    return transcript;
}
