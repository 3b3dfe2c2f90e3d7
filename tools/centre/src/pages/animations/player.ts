// Plays a clip by the page's own clock, so that the playhead and the pose always agree.

import { batch, effect, signal } from "@preact/signals";
import type { Engine } from "../../link/engine";
import { latestOnly } from "../../viewport/latest";
import type { Shown } from "../../viewport/view";
import type { Clip } from "./clips";

export class Player {
    /** Undefined until the engine has said. */
    readonly clips = signal<readonly Clip[] | undefined>(undefined);
    readonly time = signal(0);
    readonly speed = signal(1);
    readonly isPlaying = signal(false);

    private readonly chosen = signal<string | undefined>(undefined);

    constructor(
        private readonly engine: Engine,
        private readonly path: string,
    ) {}

    get clip(): Clip | undefined {
        const clips = this.clips.value;
        return clips?.find(({ name }) => name === this.chosen.value) ?? clips?.[0];
    }

    choose(name: string): void {
        batch(() => {
            this.chosen.value = name;
            this.time.value = 0;
        });
    }

    seek(time: number): void {
        batch(() => {
            this.isPlaying.value = false;
            this.time.value = Math.max(Math.min(time, this.clip?.duration ?? 0), 0);
        });
    }

    adopt(shown: Shown): void {
        this.clips.value = shown.clips ?? [];
    }

    /** An edit may have added, cut or dropped a clip. */
    async listClipsAgain(): Promise<void> {
        const showing = this.engine.call<Shown>("editor.show", [this.path]);
        void this.pose(this.clip, this.time.peek()).catch(() => undefined);
        this.adopt(await showing);
    }

    /** Gives the function that stops it. */
    start(): () => void {
        const send = latestOnly(([clip, time]: [Clip | undefined, number]) =>
            this.pose(clip, time),
        );
        const stops = [
            effect(() => send([this.clip, this.time.value])),
            effect(() => (this.isPlaying.value ? this.runClock() : undefined)),
        ];
        return () => stops.forEach((stop) => stop());
    }

    private async pose(clip: Clip | undefined, time: number): Promise<void> {
        if (clip) {
            await this.engine.call("editor.clip", [clip.name, Math.min(time, clip.duration)]);
        }
    }

    private runClock(): () => void {
        let last: number | undefined;
        const step = (now: number) => {
            const passed = ((now - (last ?? now)) / 1000) * this.speed.peek();
            this.time.value = (this.time.peek() + passed) % (this.clip?.duration || Infinity);
            last = now;
            request = requestAnimationFrame(step);
        };

        let request = requestAnimationFrame(step);
        return () => cancelAnimationFrame(request);
    }
}
