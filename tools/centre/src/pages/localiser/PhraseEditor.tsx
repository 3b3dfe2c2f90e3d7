import { Check, Trash2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { Badge, Button, Spacer } from "../../look";
import { routeTo } from "../../shell/route";
import { type Phrase, removeTranslation, setTranslation } from "./catalogue";
import type { Language } from "./languages";

function Source({ phrase }: { phrase: Phrase }) {
    return (
        <div class="localiser-block">
            <div class="row dim">
                Source {phrase.context !== undefined && <Badge>{phrase.context}</Badge>}
                <Spacer />
                {phrase.places.slice(0, 3).map((place) => {
                    const [, path, line] = /^(.*):(\d+)$/.exec(place) ?? [];
                    return (
                        <a key={place} class="clip" href={routeTo("text", { path, line })}>
                            {place}
                        </a>
                    );
                })}
            </div>
            <div class="localiser-source">
                <div dir="auto">{phrase.text}</div>
                {phrase.plural !== undefined && <div dir="auto">{phrase.plural}</div>}
            </div>
            {phrase.notes.length > 0 && <div class="dim">{phrase.notes.join(" ")}</div>}
        </div>
    );
}

interface TranslationProps {
    phrase: Phrase;
    language: Language;
    isCurrent: boolean;
    /** No source has the phrase any longer. */
    isUnused: boolean;
    onFocus: () => void;
}

function Translation({ phrase, language, isCurrent, isUnused, onFocus }: TranslationProps) {
    const { document } = language;
    const forms = language.formsOf(phrase);
    const progress = language.progressOf(phrase);

    // All that is typed into one phrase is one step to undo.
    const gesture = useMemo(() => ({}), []);
    const write = (next: string[]) =>
        document.replaceText(setTranslation(document.text.value, phrase, next), { gesture });

    if (document.state.value === "failed") {
        return <div class="localiser-block error">{document.failure.value}</div>;
    }
    return (
        <div
            class="localiser-block"
            role="group"
            aria-label={language.title}
            data-current={isCurrent}
            onFocusIn={onFocus}
        >
            <div class="row dim">
                {language.title}
                {progress === "fuzzy" && <Badge tone="warning">To review</Badge>}
                <Spacer />
                {progress === "fuzzy" && (
                    <Button icon={Check} onClick={() => write(forms)}>
                        Accept
                    </Button>
                )}
                {isUnused && language.entryOf(phrase) && (
                    <Button
                        icon={Trash2}
                        onClick={() =>
                            document.replaceText(removeTranslation(document.text.value, phrase))
                        }
                    >
                        Remove
                    </Button>
                )}
            </div>
            {forms.map((form, index) => (
                <label key={index} class="row">
                    {phrase.plural !== undefined && (
                        <span class="localiser-numbers faint">
                            {language.examples.value[index]}
                        </span>
                    )}
                    <textarea
                        class="fill"
                        dir="auto"
                        lang={language.code.replace("_", "-")}
                        rows={form.split("\n").length}
                        value={form}
                        placeholder="Not translated"
                        aria-invalid={progress === "wrong"}
                        onInput={(event) => write(forms.with(index, event.currentTarget.value))}
                    />
                </label>
            ))}
            {language.problemsOf(phrase).map(({ message, severity }) => (
                <div key={message} class={severity} role="alert">
                    {message}
                </div>
            ))}
        </div>
    );
}

interface PhraseEditorProps {
    phrase: Phrase;
    languages: Language[];
    current: Language | undefined;
    isUnused: boolean;
    onChoose: (language: Language) => void;
}

export function PhraseEditor({
    phrase,
    languages,
    current,
    isUnused,
    onChoose,
}: PhraseEditorProps) {
    return (
        <div class="localiser-editor">
            <Source phrase={phrase} />
            {languages.map((language) => (
                <Translation
                    key={language.code}
                    phrase={phrase}
                    language={language}
                    isCurrent={language === current}
                    isUnused={isUnused}
                    onFocus={() => onChoose(language)}
                />
            ))}
        </div>
    );
}
