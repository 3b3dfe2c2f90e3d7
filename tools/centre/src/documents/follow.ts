// Keeps an engine's overrides equal to the unsaved text, and brings back what its compiler says.

import { effect, untracked } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Engine } from "../link/engine";
import { hub } from "../link/hub";
import { isClosedError, messageOf } from "../link/rpc";
import { targets } from "../link/targets";
import { type Checker, type Verdict, checkers } from "./check";
import type { Document } from "./document";
import { shownDocuments, unsavedDocuments } from "./documents";

/** What an engine was last told of a file. */
interface Told {
    readonly text: string;
    readonly isOverride: boolean;
    /** It must be told again, even if nothing has changed. */
    isStale?: boolean;
}

class Follower implements Checker {
    private readonly told = new Map<string, Told>();
    private readonly busy = new Set<Document>();
    private readonly known = new Set<Document>();
    private readonly stops: (() => void)[];

    constructor(
        private readonly engine: Engine,
        private readonly isGame: boolean,
    ) {
        this.stops = [
            effect(() => this.followEdits()),
            engine.on("ready", () => this.tellAgain(() => true)),
            // A problem such as a missing file may be mended in another file.
            hub.on("files.changed", () => this.tellAgain((one) => one.problems.peek().length > 0)),
        ];
    }

    check(path: string, text: string): Promise<Verdict> {
        this.told.set(path, { text, isOverride: true });
        return this.engine.call<Verdict>("content.override", [path, text]);
    }

    /** A game that goes on running returns to the files. */
    stop(): void {
        this.stops.forEach((stop) => stop());
        this.known.clear();
        for (const [path, { isOverride }] of this.told) {
            if (isOverride && this.isGame && this.engine.state.peek() === "ready") {
                this.engine.call("content.restore", [path]).catch(() => undefined);
            }
        }
    }

    private followEdits(): void {
        const wanted = [...unsavedDocuments.value, ...(this.isGame ? [] : shownDocuments.value)];
        wanted.forEach((document) => this.known.add(document));

        for (const document of this.known) {
            if (this.newsOf(document)) {
                untracked(() => void this.tell(document));
            }
        }
    }

    private tellAgain(test: (document: Document) => boolean): void {
        for (const document of [...this.known].filter(test)) {
            const told = this.told.get(document.path);
            if (told) {
                told.isStale = true;
            }
            void this.tell(document);
        }
    }

    /** Text that does not parse is held back, and the engine keeps the last that did. */
    private newsOf(document: Document): Told | undefined {
        const news = { text: document.text.value, isOverride: document.dirty.value };
        const told = this.told.get(document.path);

        const exists = document.state.value === "ready";
        const isBroken = news.isOverride && document.isSjson && !document.tree.value;
        const isKnown = told?.text === news.text && told.isOverride === news.isOverride;
        const matters = news.isOverride || told?.isOverride || (exists && !this.isGame);
        return matters && !isBroken && (!isKnown || told.isStale) ? news : undefined;
    }

    /** One call at a time for each file, so a quick drag skips versions and never queues them. */
    private async tell(document: Document): Promise<void> {
        if (this.busy.has(document)) {
            return;
        }

        this.busy.add(document);
        while (this.known.has(document) && this.engine.state.peek() === "ready") {
            const news = this.newsOf(document);
            if (!news) {
                break;
            }
            this.told.set(document.path, news);
            await this.send(document, news);
        }
        this.busy.delete(document);
    }

    private async send(document: Document, { text, isOverride }: Told): Promise<void> {
        const { path } = document;
        try {
            const verdict = await (isOverride
                ? this.engine.call<Verdict>("content.override", [path, text])
                : this.engine.call<Verdict>("content.restore", [path]));
            document.report(
                text,
                document.state.peek() === "ready" || isOverride ? verdict.problems : [],
            );
        } catch (error) {
            if (isOverride && !isClosedError(error)) {
                const message = `the engine cannot show the unsaved text: ${messageOf(error)}`;
                document.report(text, [{ path, line: 0, column: 0, message, severity: "warning" }]);
            }
        }
    }
}

const followers = new Map<Engine, { follower: Follower; users: number }>();

/** Gives the function that ends it. Several callers may share an engine. */
export function followDocuments(engine: Engine): () => void {
    const isGame = targets.peek().some((target) => target.engine === engine);
    const entry = followers.get(engine) ?? { follower: new Follower(engine, isGame), users: 0 };
    followers.set(engine, entry);
    entry.users++;
    if (!isGame) {
        checkers.add(entry.follower);
    }

    return () => {
        if (--entry.users === 0) {
            followers.delete(engine);
            checkers.delete(entry.follower);
            entry.follower.stop();
        }
    };
}

export function useFollowDocuments(engine: Engine): void {
    useLayoutEffect(() => followDocuments(engine), [engine]);
}
