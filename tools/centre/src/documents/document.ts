// A project's file while it is being edited: its unsaved text, its problems, and the disk's version.
//
// Tools get one from `documents.ts`, so that all of them share it.

import { type ReadonlySignal, batch, computed, signal } from "@preact/signals";
import { type ParseError, parse } from "../sjson/parse";
import { TextBuffer } from "./buffer";
import { languageOf } from "./languages";
import { mergeTexts } from "./merge";
import { type Diagnostic, type Problem, isError, newErrors, placeProblem } from "./problems";

/** A file as it was on disk. One that does not exist has the version null. */
export interface Stored {
    readonly text: string;
    readonly version: string | null;
}

/** Unsaved text, and what it was made from. */
export interface Draft {
    readonly text: string;
    readonly base: Stored;
}

/** What a document needs of the world around it. */
export interface Surroundings {
    read(path: string): Promise<Stored>;
    /** Gives the new version, or undefined if the disk no longer has `version`. */
    write(path: string, text: string, version: string | null): Promise<string | undefined>;
    /** Compiles the text in place of the file. */
    check(document: Document, text: string): Promise<readonly Diagnostic[]>;
    /** Compiles a text that is not to be shown, with the other files as they are on disk. */
    checkAside(document: Document, text: string): Promise<readonly Diagnostic[]>;
    /** Tells the user why something was not done. */
    complain(message: string): void;
}

export type DocumentState = "loading" | "ready" | "missing" | "failed";
export type Resolution = "mine" | "theirs" | "both";

export interface SaveOptions {
    /** For code that the user has chosen to save half written. */
    readonly despiteErrors?: boolean;
}

function reasonOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

export class Document extends TextBuffer {
    private readonly stored = signal<Stored | undefined>(undefined);
    private readonly rival = signal<Stored | undefined>(undefined);
    private readonly readFailure = signal<string | undefined>(undefined);
    private readonly compiled = signal<readonly Problem[]>([]);
    private diskWork: Promise<unknown>;

    /** Resolves once the first attempt to read the file has ended. */
    readonly loaded: Promise<void>;

    /** Why the state is "failed". */
    readonly failure: ReadonlySignal<string | undefined> = this.readFailure;

    /** The disk's version, if that changed while there were unsaved edits. See `resolve`. */
    readonly conflict: ReadonlySignal<Stored | undefined> = this.rival;

    /** A "missing" document is empty and can be edited; saving it makes the file. */
    readonly state = computed((): DocumentState => {
        const stored = this.stored.value;
        if (!stored) {
            return this.readFailure.value === undefined ? "loading" : "failed";
        }
        return stored.version === null ? "missing" : "ready";
    });

    readonly dirty = computed(() => this.text.value !== (this.stored.value?.text ?? ""));

    readonly draft = computed((): Draft | undefined => {
        const base = this.stored.value;
        return base && this.dirty.value ? { text: this.text.value, base } : undefined;
    });

    readonly problems = computed((): readonly Problem[] => {
        const error = this.isSjson ? this.syntaxError.value : undefined;
        if (!error) {
            return this.compiled.value;
        }
        const { line, column, message } = error;
        return [{ path: this.path, line, column, message, severity: "error", keyPath: undefined }];
    });

    constructor(
        readonly path: string,
        private readonly surroundings: Surroundings,
        draft?: Draft,
    ) {
        super();
        if (draft) {
            this.stored.value = draft.base;
            this.adopt(draft.base.text, false);
            this.adopt(draft.text, true);
        }
        this.loaded = this.readDisk();
        this.diskWork = this.loaded.catch(() => undefined);
    }

    get readOnly(): boolean {
        return this.path.startsWith("core/") && this.state.peek() !== "missing";
    }

    get isSjson(): boolean {
        return languageOf(this.path) === "sjson";
    }

    /** Takes the compiler's verdict on a text, unless the document has moved on since. */
    report(text: string, diagnostics: readonly Diagnostic[]): void {
        if (text === this.text.peek()) {
            const tree = this.isSjson ? this.tree.peek() : undefined;
            this.compiled.value = diagnostics.map((found) => placeProblem(this.path, tree, found));
        }
    }

    /** Looks at the disk again. */
    refresh(): Promise<void> {
        return this.inTurn(() => this.readDisk());
    }

    /** Says whether the disk now has the text. If not, the user has been told why. */
    save(options: SaveOptions = {}): Promise<boolean> {
        return this.inTurn(async () => {
            try {
                return await this.writeDisk(options);
            } catch (error) {
                this.surroundings.complain(`${this.path} was not saved: ${reasonOf(error)}`);
                return false;
            }
        });
    }

    /** Drops the unsaved edits. Undo brings them back. */
    revert(): void {
        this.resolve("theirs");
    }

    /** The text with both the unsaved edits and the disk's, unless they clash. */
    merged(): string | undefined {
        const [base, rival] = [this.stored.peek(), this.rival.peek()];
        const text = base && rival && mergeTexts(base.text, this.text.peek(), rival.text);
        return text === undefined || (this.isSjson && !parse(text).ok) ? undefined : text;
    }

    /** Ends a conflict. Nothing is written until the next save, and undo brings back "mine". */
    resolve(keep: Resolution): void {
        const disk = this.rival.peek() ?? this.stored.peek();
        const text =
            keep === "both" ? this.merged() : keep === "mine" ? this.text.peek() : disk?.text;
        if (text !== undefined) {
            batch(() => {
                this.adopt(text, true);
                this.stored.value = disk;
                this.rival.value = undefined;
            });
        }
    }

    /** Leaves a conflict undecided. The next save meets it again. */
    postponeConflict(): void {
        this.rival.value = undefined;
    }

    protected override mayEdit(): boolean {
        if (this.readOnly) {
            this.surroundings.complain(`${this.path} is built in. Copy it to change it.`);
        }
        return !this.readOnly && this.stored.peek() !== undefined;
    }

    protected override refuseEdit({ line, message }: ParseError): void {
        this.surroundings.complain(`First mend line ${String(line)} of ${this.path}: ${message}`);
    }

    /** Reads and writes never overlap, so a save is not taken for another program's change. */
    private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
        const result = this.diskWork.then(work);
        this.diskWork = result.catch(() => undefined);
        return result;
    }

    private async readDisk(): Promise<void> {
        let disk: Stored;
        try {
            disk = await this.surroundings.read(this.path);
        } catch (error) {
            this.readFailure.value = reasonOf(error);
            return;
        }

        const known = this.stored.peek();
        const hasOwnEdits = this.dirty.peek() && disk.text !== this.text.peek();
        batch(() => {
            this.readFailure.value = undefined;
            if (hasOwnEdits && disk.text !== known?.text) {
                this.rival.value = disk;
                return;
            }

            this.rival.value = undefined;
            this.stored.value = disk;
            if (!hasOwnEdits) {
                this.adopt(disk.text, known !== undefined);
            }
        });
    }

    /** An error in another file, such as a model that this one names, does not count. */
    private ownErrors(diagnostics: readonly Diagnostic[]): Diagnostic[] {
        return diagnostics.filter((found) => isError(found) && found.path === this.path);
    }

    /** Nor does one that the disk's text has too, or it would bar every other edit. */
    private async firstNewError(text: string, known: Stored): Promise<Diagnostic | undefined> {
        if (this.isSjson && this.syntaxError.peek()) {
            return this.problems.peek()[0];
        }

        const diagnostics = await this.surroundings.check(this, text);
        this.report(text, diagnostics);
        const errors = this.ownErrors(diagnostics);
        if (errors.length === 0 || known.version === null) {
            return errors[0];
        }

        const before = await this.surroundings.checkAside(this, known.text);
        return newErrors(errors, this.ownErrors(before))[0];
    }

    private async writeDisk({ despiteErrors }: SaveOptions): Promise<boolean> {
        const text = this.text.peek();
        const known = this.stored.peek();
        if (!known) {
            return false;
        }
        if (this.rival.peek()) {
            throw new Error("it has changed on disk. Open it, and choose which to keep.");
        }
        if (!this.dirty.peek()) {
            return true;
        }

        this.sealHistory();
        const error = despiteErrors ? undefined : await this.firstNewError(text, known);
        if (error) {
            const place = error.line > 0 ? `line ${String(error.line)}: ` : "";
            throw new Error(place + error.message);
        }

        const version = await this.surroundings.write(this.path, text, known.version);
        if (version === undefined) {
            await this.readDisk();
            // A file that was only touched has a new version, and there is nothing to ask about.
            const isTouched = this.stored.peek()?.version !== known.version;
            return isTouched && this.writeDisk({ despiteErrors });
        }
        this.stored.value = { text, version };
        return true;
    }
}
