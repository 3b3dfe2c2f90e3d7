import { ChevronRight } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { useStored } from "../../look";

const MOST_HISTORY = 500;

interface Choices {
    words: string[];
    /** Below 0 until one has been chosen. */
    index: number;
}

function withLastWord(line: string, word: string): string {
    return line.slice(0, line.lastIndexOf(" ") + 1) + word;
}

function commonStart(words: string[]): string {
    const [first = ""] = words;
    let length = first.length;
    while (!words.every((word) => word.startsWith(first.slice(0, length)))) {
        length--;
    }
    return first.slice(0, length);
}

function ChoiceList({
    choices,
    onChoose,
}: {
    choices: Choices;
    onChoose: (index: number) => void;
}) {
    const list = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        list.current?.children[choices.index]?.scrollIntoView({ block: "nearest" });
    }, [choices.index]);

    return (
        <div class="console-choices mono" role="listbox" aria-label="Completions" ref={list}>
            {choices.words.map((word, index) => (
                <div
                    key={word}
                    class="list-row"
                    role="option"
                    aria-selected={index === choices.index}
                    onMouseDown={(event) => event.preventDefault()}
                    onClick={() => onChoose(index)}
                >
                    {word}
                </div>
            ))}
        </div>
    );
}

/** Tab and the arrows work as in the game's own console. */
export function Prompt({ engine, onRun }: { engine: Engine; onRun: (line: string) => unknown }) {
    const input = useRef<HTMLInputElement>(null);
    const [line, setLine] = useState("");
    const [choices, setChoices] = useState<Choices>();
    const [history, setHistory] = useStored<string[]>("console:history", []);
    const [recalled, setRecalled] = useState({ age: 0, draft: "" });
    useLayoutEffect(() => input.current?.focus(), []);

    function type(text: string): void {
        setLine(text);
        setChoices(undefined);
    }

    async function complete(): Promise<void> {
        const words = (await engine.call<string>("console.complete", [line])).split("\n");
        const offered = words.filter(Boolean);
        if (input.current?.value === line && offered.length > 0) {
            const isOnly = offered.length === 1;
            const start = commonStart(offered);
            const completed = withLastWord(
                line,
                isOnly && !/[/(]$/.test(start) ? `${start} ` : start,
            );
            setLine(completed.length > line.length ? completed : line);
            setChoices(isOnly ? undefined : { words: offered, index: -1 });
        }
    }

    function choose({ words }: Choices, index: number): void {
        const within = index < 0 ? words.length - 1 : index % words.length;
        setChoices({ words, index: within });
        setLine(withLastWord(line, words[within] ?? ""));
    }

    function recall(step: number): void {
        const age = Math.min(Math.max(recalled.age + step, 0), history.length);
        const draft = recalled.age === 0 ? line : recalled.draft;
        setRecalled({ age, draft });
        type(age === 0 ? draft : (history.at(-age) ?? ""));
    }

    function submit(): void {
        if (line.trim()) {
            setHistory(history.at(-1) === line ? history : [...history, line].slice(-MOST_HISTORY));
            onRun(line);
        }
        setRecalled({ age: 0, draft: "" });
        type("");
    }

    function handleKey(event: KeyboardEvent): void {
        const { key } = event;
        const isArrow = key === "ArrowUp" || key === "ArrowDown";
        const step = key === "ArrowUp" || event.shiftKey ? -1 : 1;
        if (choices && (isArrow || key === "Tab")) {
            choose(choices, choices.index + step);
        } else if (isArrow) {
            recall(-step);
        } else if (key === "Tab" && line !== "" && !event.shiftKey) {
            void complete();
        } else if (key === "Enter" && !event.isComposing) {
            submit();
        } else if (key === "Escape") {
            setChoices(undefined);
        } else {
            return;
        }
        event.preventDefault();
    }

    return (
        <div class="console-prompt">
            {choices && (
                <ChoiceList choices={choices} onChoose={(index) => choose(choices, index)} />
            )}
            <ChevronRight />
            <input
                ref={input}
                class="mono fill"
                aria-label="Command"
                placeholder="A command, a function, a variable or Lua. Tab completes. Try help."
                spellcheck={false}
                value={line}
                onInput={(event) => type(event.currentTarget.value)}
                onKeyDown={handleKey}
                onBlur={() => setChoices(undefined)}
            />
        </div>
    );
}
