// Pictures of files, drawn one at a time by an engine of their own and kept in the project's cache.

import { Engine } from "../../link/engine";
import { hub } from "../../link/hub";
import { messageOf } from "../../link/rpc";
import { closureOf, type Graph } from "../dependencies/graph";
import { fileByPath, stampOf } from "./folders";

export interface Picture {
    /** The size and time of the file that it shows. */
    stamp: string;
    drawnAt: number;
    /** Base64, unless there is a failure. */
    png?: string;
    failure?: string;
}

interface Wish {
    path: string;
    graph: Graph | undefined;
    show: (picture: Picture) => void;
}

const SIZE = 192;
const FOLDER = ".cirrate/thumbnails";
const MOST_REMEMBERED = 600;
const IDLE_MS = 20_000;

const remembered = new Map<string, Picture>();
const waiting = new Set<Wish>();
let engine: Engine | undefined;
let idleTimer: number | undefined;
let isDrawing = false;

export function rememberedPicture(path: string): Picture | undefined {
    return remembered.get(path);
}

function remember(path: string, picture: Picture): void {
    remembered.delete(path);
    remembered.set(path, picture);

    const [oldest] = remembered.keys();
    if (remembered.size > MOST_REMEMBERED && oldest !== undefined) {
        remembered.delete(oldest);
    }
}

/** A material's picture is stale once its texture is newer. Until the graph is known, it stands. */
function isFresh(picture: Picture, { path, graph }: Wish): boolean {
    const isOlder = (each: string) =>
        (fileByPath.value.get(each)?.modified ?? 0) <= picture.drawnAt;
    const used = graph ? [...closureOf(graph, path)].slice(1) : [];
    return picture.stamp === stampOf(path) && used.every(isOlder);
}

async function cachePath(path: string): Promise<string> {
    const hash = new DataView(await crypto.subtle.digest("SHA-1", new TextEncoder().encode(path)));
    return `${FOLDER}/${hash.getBigUint64(0).toString(16)}.json`;
}

async function readCache(path: string): Promise<{ picture?: Picture; version: string | null }> {
    let version = null;
    try {
        const stored = await hub.call<{ text: string; version: string }>("files.read", {
            path: await cachePath(path),
        });
        version = stored.version;
        return { picture: JSON.parse(stored.text) as Picture, version };
    } catch {
        return { version };
    }
}

/** A project that cannot be written has its pictures drawn again next time. */
async function writeCache(path: string, picture: Picture): Promise<void> {
    const { version } = await readCache(path);
    const file = { path: await cachePath(path), text: JSON.stringify(picture), version };
    await hub.call("files.write", file).catch(() => undefined);
}

async function draw(path: string): Promise<Picture> {
    const known = { stamp: stampOf(path), drawnAt: Date.now() };
    engine ??= Engine.editor();
    engine.restart();

    try {
        const { png } = await engine.call<{ png: string }>("editor.thumbnail", [path, SIZE]);
        void writeCache(path, { ...known, png });
        return { ...known, png };
    } catch (error) {
        return { ...known, failure: messageOf(error) };
    }
}

function closeEngine(): void {
    engine?.close();
    engine = undefined;
}

async function drawWaiting(): Promise<void> {
    if (isDrawing) {
        return;
    }

    isDrawing = true;
    clearTimeout(idleTimer);
    for (const wish of waiting) {
        const known = remembered.get(wish.path);
        const picture = known && isFresh(known, wish) ? known : await draw(wish.path);
        remember(wish.path, picture);
        if (waiting.delete(wish)) {
            wish.show(picture);
        }
    }
    idleTimer = setTimeout(closeEngine, IDLE_MS);
    isDrawing = false;
}

/** Shows what is cached at once, and then a new picture if that is stale. Gives a way to cancel. */
export function wishForPicture(wish: Wish): () => void {
    let isWanted = true;

    async function find(): Promise<void> {
        const known = remembered.get(wish.path) ?? (await readCache(wish.path)).picture;
        if (known && isWanted) {
            remember(wish.path, known);
            wish.show(known);
        }
        if (isWanted && !(known && isFresh(known, wish))) {
            waiting.add(wish);
            await drawWaiting();
        }
    }

    void find();
    return () => {
        isWanted = false;
        waiting.delete(wish);
    };
}
