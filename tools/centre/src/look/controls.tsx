import { type LucideIcon, Search } from "lucide-preact";
import type { ComponentChildren, Ref } from "preact";
import { useShortcut } from "./shortcuts";
import "./controls.css";

export type Tone = "dim" | "good" | "warning" | "error";

export function classes(...names: (string | false | undefined)[]): string {
    return names.filter(Boolean).join(" ");
}

interface ButtonProps {
    icon?: LucideIcon;
    /** Its tooltip, and its name if it has no text. */
    title?: string;
    /** Such as "Ctrl+D". It is bound while the button is there, and shown in the tooltip. */
    shortcut?: string;
    /** A button with only an icon is quiet unless told otherwise. */
    look?: "plain" | "quiet" | "primary" | "danger";
    /** Makes it a toggle. */
    pressed?: boolean;
    disabled?: boolean;
    submit?: boolean;
    onClick?: (event: Event) => unknown;
    children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
    const { icon: Icon, shortcut, children, onClick } = props;
    const bare = children === undefined;
    const name = props.title ?? (typeof children === "string" ? children : "");
    useShortcut(props.disabled ? undefined : shortcut, name, (event) => onClick?.(event));

    return (
        <button
            type={props.submit ? "submit" : "button"}
            class={classes("button", props.look ?? (bare && "quiet"), bare && "bare")}
            title={shortcut ? `${name} (${shortcut})` : props.title}
            aria-label={bare ? name : undefined}
            aria-pressed={props.pressed}
            disabled={props.disabled}
            onClick={onClick}
        >
            {Icon && <Icon />}
            {children}
        </button>
    );
}

interface SearchBoxProps {
    value: string;
    onChange: (value: string) => void;
    /** Also its name. */
    placeholder?: string;
    /** Takes all the room of its row. */
    wide?: boolean;
    inputRef?: Ref<HTMLInputElement>;
    onKeyDown?: (event: KeyboardEvent) => void;
}

export function SearchBox({ placeholder = "Search", ...props }: SearchBoxProps) {
    return (
        <label class={classes("search-box", props.wide && "wide")}>
            <Search />
            <input
                type="search"
                ref={props.inputRef}
                value={props.value}
                placeholder={placeholder}
                aria-label={placeholder}
                spellcheck={false}
                onInput={(event) => props.onChange(event.currentTarget.value)}
                onKeyDown={props.onKeyDown}
            />
        </label>
    );
}

/** Whether `text` has every word of `search`, in any order or case. */
export function matchesSearch(text: string, search: string): boolean {
    const lower = text.toLowerCase();
    const words = search.toLowerCase().split(/\s+/);
    return words.every((word) => lower.includes(word));
}

/** A value that is its own label, or a value and its label. */
export type Choice<Value> = Value | readonly [Value, string];

function labelled<Value extends string | number>(choice: Choice<Value>): readonly [Value, string] {
    return typeof choice === "object" ? choice : [choice, String(choice)];
}

interface ChoiceProps<Value> {
    value: Value;
    choices: readonly Choice<Value>[];
    onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(
    props: ChoiceProps<Value> & { title: string; disabled?: boolean },
) {
    const choices = props.choices.map(labelled);

    function choose(index: number): void {
        const choice = choices[index];
        if (choice) {
            props.onChange(choice[0]);
        }
    }

    return (
        <select
            title={props.title}
            aria-label={props.title}
            value={props.value}
            disabled={props.disabled}
            onChange={(event) => choose(event.currentTarget.selectedIndex)}
        >
            {choices.map(([value, label]) => (
                <option key={value} value={value}>
                    {label}
                </option>
            ))}
        </select>
    );
}

export function Tabs<Value extends string>({ value, choices, onChange }: ChoiceProps<Value>) {
    return (
        <div class="tabs" role="tablist">
            {choices.map(labelled).map(([choice, label]) => (
                <button
                    key={choice}
                    role="tab"
                    aria-selected={choice === value}
                    onClick={() => onChange(choice)}
                >
                    {label}
                </button>
            ))}
        </div>
    );
}

interface CheckboxProps {
    checked: boolean;
    onChange: (checked: boolean) => void;
    title?: string;
    disabled?: boolean;
    children: ComponentChildren;
}

export function Checkbox({ checked, onChange, title, disabled, children }: CheckboxProps) {
    return (
        <label class={classes("checkbox", disabled && "faint")} title={title}>
            <input
                type="checkbox"
                checked={checked}
                disabled={disabled}
                onChange={(event) => onChange(event.currentTarget.checked)}
            />
            {children}
        </label>
    );
}

export function Badge({ tone = "dim", children }: { tone?: Tone; children: ComponentChildren }) {
    return <span class={`badge ${tone}`}>{children}</span>;
}
