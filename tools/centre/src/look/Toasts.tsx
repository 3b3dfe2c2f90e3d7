import { signal } from "@preact/signals";
import type { Tone } from "./controls";
import "./overlays.css";

const shown = signal<{ text: string; tone: Tone }[]>([]);

const MOST_TOASTS = 4;

/** Brief news in a corner. */
export function toast(text: string, tone: Tone = "dim"): void {
    const added = { text, tone };
    const others = shown.peek().filter((other) => other.text !== text);
    shown.value = [...others, added].slice(-MOST_TOASTS);

    const remove = () => (shown.value = shown.value.filter((other) => other !== added));
    setTimeout(remove, tone === "error" ? 9000 : 3500);
}

export function Toasts() {
    return (
        <div class="toasts" role="status">
            {shown.value.map(({ text, tone }) => (
                <div key={text} class={`toast ${tone}`}>
                    <span>{text}</span>
                </div>
            ))}
        </div>
    );
}
