// One viewport's dealings with its engine: what it shows, how large, from where, and what is there.

import { computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Engine } from "../link/engine";
import type { Frame } from "../link/frame";
import { isClosedError, messageOf } from "../link/rpc";
import type { KeyPath } from "../sjson/value";
import type { ViewCamera } from "./camera";
import { latestOnly } from "./latest";
import { type CameraPose, type Point, Projection } from "./projection";
import type { Bounds, Vec3 } from "./vectors";

export interface Hit {
    readonly entity: number;
    /** Where the entity is written in the file that is shown. */
    readonly keys: KeyPath | null;
    readonly position: Vec3;
    readonly normal: Vec3;
}

/** The answer of `editor.show`. */
export interface Shown {
    readonly type: string;
    readonly bounds: Bounds | null;
    readonly entity: number | null;
    readonly clips?: readonly { name: string; duration: number }[];
}

const FRAME_RATE = 60;

/** Each picture crosses the socket whole, so a dense screen gets fewer pixels than it has. */
const MOST_PIXELS = 2_200_000;

/** The engine frames these itself, square on. */
const FLAT_TYPES = ["texture", "font"];

export class View {
    element: HTMLElement | null = null;

    /** In CSS pixels. */
    readonly size = signal({ width: 0, height: 0 });
    /** Of the latest frame, in its own pixels. */
    readonly pictureSize = signal({ width: 0, height: 0 });
    readonly shown = signal<Shown | undefined>(undefined);
    readonly failure = signal("");
    readonly hasPicture = signal(false);

    readonly isSteered = computed(() => {
        const shown = this.shown.value;
        return shown !== undefined && !FLAT_TYPES.includes(shown.type);
    });

    /** That of the picture on the screen, so that what is drawn over it never slides. */
    readonly projection = computed(() => {
        const { width, height } = this.size.value;
        return new Projection(this.picturePose.value ?? this.camera.pose.value, width, height);
    });

    private readonly picturePose = signal<CameraPose | undefined>(undefined);

    private readonly pixels = computed(() => {
        const { width, height } = this.size.value;
        const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
        return { width: Math.round(width * density), height: Math.round(height * density) };
    });

    constructor(
        readonly engine: Engine,
        readonly camera: ViewCamera,
    ) {}

    /** Each of these three gives the function that stops it. */
    stream(canvas: HTMLCanvasElement): () => void {
        const ask = (rate: number) => this.engine.call("socket.send_frames", [rate, "raw"]);
        const stopDrawing = this.engine.onFrame((frame) => this.draw(canvas, frame));
        const stopAsking = this.engine.whenReady(() => void ask(FRAME_RATE).catch(this.fail));

        return () => {
            stopDrawing();
            stopAsking();
            void ask(0).catch(() => undefined);
        };
    }

    steer(): () => void {
        const { engine } = this;
        const resize = latestOnly((size: object) => engine.call("editor.size", size));
        const aim = latestOnly((pose: CameraPose | null) => engine.call("editor.camera", [pose]));

        const stops = [
            effect(() => {
                if (engine.starts.value > 0 && this.pixels.value.width * this.pixels.value.height) {
                    resize(this.pixels.value);
                }
            }),
            effect(() => {
                if (this.shown.value) {
                    aim(this.isSteered.value ? this.camera.pose.value : null);
                }
            }),
        ];
        return () => stops.forEach((stop) => stop());
    }

    show(path: string, model: string | undefined, onShown: (shown: Shown) => void): () => void {
        let isWanted = true;
        const stop = this.engine.whenReady(() => {
            const asked = this.engine.call<Shown>("editor.show", { path, model });
            asked.then((shown) => {
                if (isWanted) {
                    this.adopt(path, shown);
                    onShown(shown);
                }
            }, this.fail);
        });

        return () => {
            isWanted = false;
            stop();
        };
    }

    pick(point: Point, pastSelection = false): Promise<Hit | null> {
        return this.engine.call("editor.pick", [...this.toPixels(point), pastSelection]);
    }

    pickBox(from: Point, to: Point): Promise<KeyPath[]> {
        return this.engine.call("editor.pick_box", [...this.toPixels(from), ...this.toPixels(to)]);
    }

    /** With no paths, all that is shown. */
    async frame(paths?: readonly KeyPath[]): Promise<void> {
        const bounds = await this.engine.call<Bounds | null>("editor.bounds", { paths });
        if (bounds) {
            this.frameBounds(bounds);
        }
    }

    frameBounds(bounds: Bounds): void {
        const { width, height } = this.size.peek();
        this.camera.frame(bounds, width / height || 1);
    }

    private adopt(path: string, shown: Shown): void {
        if (this.camera.placedFor !== path && shown.bounds) {
            this.frameBounds(shown.bounds);
        }
        this.camera.placedFor = path;
        this.failure.value = "";
        this.shown.value = shown;
    }

    private toPixels({ x, y }: Point): number[] {
        const density = this.pixels.peek().width / this.size.peek().width;
        return [x * density, y * density];
    }

    private draw(canvas: HTMLCanvasElement, { width, height, pixels, camera }: Frame): void {
        if (canvas.width !== width || canvas.height !== height) {
            canvas.width = width;
            canvas.height = height;
        }

        const known = this.pictureSize.peek();
        if (known.width !== width || known.height !== height) {
            this.pictureSize.value = { width, height };
        }

        const context = canvas.getContext("2d", { alpha: false });
        context?.putImageData(new ImageData(pixels, width, height), 0, 0);
        this.hasPicture.value = true;
        if (JSON.stringify(camera) !== JSON.stringify(this.picturePose.peek() ?? null)) {
            this.picturePose.value = camera ?? undefined;
        }
    }

    private readonly fail = (error: unknown): void => {
        if (!isClosedError(error)) {
            this.failure.value = messageOf(error);
        }
    };
}

export const ViewContext = createContext<View | undefined>(undefined);

/** For the children of a `Viewport`. */
export function useView(): View {
    const view = useContext(ViewContext);
    if (!view) {
        throw new Error("An overlay must be within a Viewport.");
    }
    return view;
}
