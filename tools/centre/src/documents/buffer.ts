// A text that can be edited by its values, with undo. It knows nothing of files or engines.

import { type ReadonlySignal, batch, computed, signal } from "@preact/signals";
import * as edit from "../sjson/edit";
import { type ParseError, type Parsed, parse } from "../sjson/parse";
import type { Tree } from "../sjson/tree";
import { type Change, type KeyPath, type Value, type ValueObject } from "../sjson/value";
import { isObject, valueAt } from "../sjson/value";
import { History } from "./history";

export interface EditOptions {
    /** Edits in a row that give the same object, such as those of one drag, undo together. */
    readonly gesture?: object | undefined;
}

export class TextBuffer {
    private readonly history = new History();
    private readonly currentText = signal("");
    private readonly steps = signal({ canUndo: false, canRedo: false });
    private lastGoodTree: Tree | undefined;
    private openTransaction: object | undefined;

    private readonly parsed = computed((): Parsed => {
        const text = this.currentText.value;
        const tree = this.lastGoodTree;
        const parsed: Parsed = tree?.text === text ? { ok: true, tree } : parse(text, tree);
        this.lastGoodTree = parsed.ok ? parsed.tree : tree;
        return parsed;
    });

    readonly text: ReadonlySignal<string> = this.currentText;
    readonly canUndo = computed(() => this.steps.value.canUndo);
    readonly canRedo = computed(() => this.steps.value.canRedo);

    /** Undefined while the text is not SJSON. */
    readonly tree = computed(() => (this.parsed.value.ok ? this.parsed.value.tree : undefined));

    readonly syntaxError: ReadonlySignal<ParseError | undefined> = computed(() =>
        this.parsed.value.ok ? undefined : this.parsed.value.error,
    );

    /** The value of the last text that parsed. What an edit leaves alone keeps its identity. */
    readonly data: ReadonlySignal<ValueObject> = computed(() => {
        const root = (this.tree.value ?? this.lastGoodTree)?.value;
        return isObject(root) ? root : {};
    });

    get(path: KeyPath): Value | undefined {
        return valueAt(this.data.value, path);
    }

    /** Makes any missing parents. `undefined` removes the key. */
    set(path: KeyPath, value: Value | undefined, options?: EditOptions): void {
        this.setAll([[path, value]], options);
    }

    setAll(changes: readonly Change[], options?: EditOptions): void {
        this.change((tree) => edit.setAll(tree, changes), options);
    }

    remove(path: KeyPath): void {
        this.removeAll([path]);
    }

    /** Every path counts in the text as it is now. */
    removeAll(paths: readonly KeyPath[]): void {
        this.change((tree) => edit.removeAll(tree, paths));
    }

    insert(list: KeyPath, index: number, value: Value): void {
        this.change((tree) => edit.insert(tree, list, index, value));
    }

    /** `list` and `index` count in the text as it is before the move. */
    move(from: KeyPath, list: KeyPath, index: number): void {
        this.change((tree) => edit.move(tree, from, list, index));
    }

    /** Copies the text of an entry to just after it. A member's copy needs `newKey`. */
    duplicate(path: KeyPath, newKey?: string): void {
        this.change((tree) => edit.duplicate(tree, path, newKey));
    }

    renameKey(path: KeyPath, newKey: string): void {
        this.change((tree) => edit.renameKey(tree, path, newKey));
    }

    replaceText(text: string, options?: EditOptions): void {
        const before = this.currentText.peek();
        if (text !== before && this.mayEdit()) {
            this.history.record(before, text, this.openTransaction ?? options?.gesture);
            this.show(text);
        }
    }

    /** All that `edits` does is one step to undo. If it throws, none of it is done. */
    transaction(edits: () => void, options?: EditOptions): void {
        const outer = this.openTransaction;
        const before = this.currentText.peek();
        this.openTransaction = outer ?? options?.gesture ?? {};

        batch(() => {
            try {
                edits();
            } catch (error) {
                this.replaceText(before);
                throw error;
            } finally {
                this.openTransaction = outer;
            }
        });
    }

    undo(): void {
        this.show(this.history.undo(this.currentText.peek()));
    }

    redo(): void {
        this.show(this.history.redo(this.currentText.peek()));
    }

    protected mayEdit(): boolean {
        return true;
    }

    /** Called in place of an edit of values while the text does not parse. */
    protected refuseEdit(error: ParseError): void {
        throw new Error(`Line ${String(error.line)}: ${error.message}`);
    }

    /** Ends the step that a gesture has open, so that undo can come back to this text. */
    protected sealHistory(): void {
        this.history.seal();
    }

    /** Takes a text from outside, such as the disk's. */
    protected adopt(text: string, canBeUndone: boolean): void {
        if (canBeUndone && text !== this.currentText.peek()) {
            this.history.record(this.currentText.peek(), text);
        }
        this.show(text);
    }

    private change(apply: (tree: Tree) => Tree, options?: EditOptions): void {
        const parsed = this.parsed.peek();
        if (parsed.ok) {
            this.lastGoodTree = apply(parsed.tree);
            this.replaceText(this.lastGoodTree.text, options);
        } else {
            this.refuseEdit(parsed.error);
        }
    }

    private show(text: string): void {
        // Parsing is lazy, and `data` needs the text that is going if the new one does not parse.
        this.parsed.peek();
        batch(() => {
            this.currentText.value = text;
            this.steps.value = { canUndo: this.history.canUndo, canRedo: this.history.canRedo };
        });
    }
}
