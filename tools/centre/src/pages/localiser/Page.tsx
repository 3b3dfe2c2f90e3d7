import { Languages, Plus, SkipForward } from "lucide-preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { useEditorEngine } from "../../link/engine";
import {
    Button,
    Checkbox,
    Divider,
    Empty,
    matchesSearch,
    Panel,
    SearchBox,
    Select,
    Spacer,
    Split,
    toast,
    Tool,
    Toolbar,
    useStored,
} from "../../look";
import { route } from "../../shell/route";
import { askForLanguage } from "./AddLanguage";
import { keyOf, type Phrase } from "./catalogue";
import { type Language, languages, useExtraction } from "./languages";
import { PhraseEditor } from "./PhraseEditor";
import { PhraseTable } from "./PhraseTable";
import { Preview } from "./Preview";
import "./localiser.css";

const FILTERS = [
    ["all", "All phrases"],
    ["unfinished", "Missing or to review"],
    ["unused", "No longer used"],
] as const;

type Filter = (typeof FILTERS)[number][0];

function unusedPhrases(used: Phrase[]): Phrase[] {
    const unused = new Map(languages.value.flatMap(({ catalogue }) => [...catalogue.value]));
    ["", ...used.map(keyOf)].forEach((key) => unused.delete(key));
    return [...unused.values()];
}

/** The selected phrase stays while it is being translated, though it no longer fits the filter. */
function shownPhrases(used: Phrase[], filter: Filter, search: string, selectedKey?: string) {
    const isUnfinished = (phrase: Phrase) =>
        languages.value.some((language) => language.progressOf(phrase) !== "done");
    const wordsOf = (phrase: Phrase) =>
        [
            phrase.text,
            phrase.context,
            ...phrase.places,
            ...languages.value.flatMap((language) => language.formsOf(phrase)),
        ].join(" ");
    const fits = (phrase: Phrase) =>
        (filter !== "unfinished" || isUnfinished(phrase)) &&
        (search === "" || matchesSearch(wordsOf(phrase), search));

    const candidates = filter === "unused" ? unusedPhrases(used) : used;
    return candidates.filter((phrase) => keyOf(phrase) === selectedKey || fits(phrase));
}

interface MeterProps {
    language: Language;
    phrases: Phrase[];
    isCurrent: boolean;
    onClick: () => void;
}

function Meter({ language, phrases, isCurrent, onClick }: MeterProps) {
    // This has the compiler look at the catalogue, even before it is edited.
    useDocument(language.document.path);

    const done = phrases.filter((phrase) => language.progressOf(phrase) === "done").length;
    return (
        <button class="localiser-meter" aria-pressed={isCurrent} onClick={onClick}>
            <span class="clip">{language.title}</span>
            <span class={done === phrases.length ? "good" : "warning"}>
                {done === phrases.length ? "Complete" : `${phrases.length - done} to do`}
            </span>
            <progress value={done} max={phrases.length || 1} />
        </button>
    );
}

function NoPhrases({ isFiltered }: { isFiltered: boolean }) {
    return isFiltered ? (
        <Empty>No phrase fits.</Empty>
    ) : (
        <Empty icon={Languages} title="No phrases yet">
            They come from menus, signs, and the scripts' calls of <code>cir.locale.text</code>.
        </Empty>
    );
}

export default function Localiser() {
    useFollowDocuments(useEditorEngine());
    const [readyMenus, setReadyMenus] = useStored("localiser:ready menus", false);
    const [filter, setFilter] = useState<Filter>("all");
    const [search, setSearch] = useState("");
    const [selectedKey, setSelectedKey] = useState<string>();
    const [code, setCode] = useState(/([^/]+)\.po$/.exec(route.value.query.path ?? "")?.[1]);
    const [focusCount, setFocusCount] = useState(0);

    const extraction = useExtraction(readyMenus);
    const used = useMemo(() => extraction?.phrases ?? [], [extraction]);
    const all = languages.value;
    const current = all.find((language) => language.code === code) ?? all[0];
    const phrases = shownPhrases(used, filter, search, selectedKey);
    const selected = phrases.find((phrase) => keyOf(phrase) === selectedKey);
    const choose = (language: Language) => setCode(language.code);

    useLayoutEffect(() => {
        document
            .querySelector<HTMLElement>(".localiser-editor [data-current=true] textarea")
            ?.focus();
    }, [focusCount]);

    function goToNext(): void {
        const start = selected ? phrases.indexOf(selected) + 1 : 0;
        const inTurn = [...phrases.slice(start), ...phrases.slice(0, start)];
        const next = inTurn.find((phrase) => current?.progressOf(phrase) !== "done");
        if (next) {
            setSelectedKey(keyOf(next));
            setFocusCount(focusCount + 1);
        } else {
            toast(`Nothing here is left to do in ${current?.title}.`, "good");
        }
    }

    function narrow(change: () => void): void {
        change();
        setSelectedKey(undefined);
    }

    return (
        <Tool>
            <Toolbar>
                {current && (
                    <>
                        <DocumentBar
                            document={current.document}
                            companions={all.map(({ document }) => document)}
                        />
                        <Divider />
                    </>
                )}
                <SearchBox value={search} onChange={(text) => narrow(() => setSearch(text))} />
                <Select
                    title="Which phrases"
                    value={filter}
                    choices={FILTERS}
                    onChange={(chosen) => narrow(() => setFilter(chosen))}
                />
                <Button
                    icon={SkipForward}
                    shortcut="Ctrl+Enter"
                    disabled={!current}
                    onClick={goToNext}
                >
                    Next to do
                </Button>
                <Spacer />
                <Checkbox
                    checked={readyMenus}
                    onChange={setReadyMenus}
                    title="Adds the phrases of the built-in pause and options menus"
                >
                    Ready menus
                </Checkbox>
            </Toolbar>
            <Split name="localiser" side="right" size={440}>
                <>
                    <div class="localiser-meters">
                        {all.map((language) => (
                            <Meter
                                key={language.code}
                                language={language}
                                phrases={used}
                                isCurrent={language === current}
                                onClick={() => choose(language)}
                            />
                        ))}
                        <Button
                            icon={Plus}
                            look={current ? "quiet" : "primary"}
                            onClick={async () => setCode((await askForLanguage()) ?? code)}
                        >
                            Add a language
                        </Button>
                    </div>
                    {phrases.length > 0 ? (
                        <PhraseTable
                            phrases={phrases}
                            languages={all}
                            selected={selected}
                            onSelect={(phrase) => setSelectedKey(keyOf(phrase))}
                            onChoose={choose}
                            onOpen={() => setFocusCount(focusCount + 1)}
                        />
                    ) : (
                        extraction && <NoPhrases isFiltered={used.length > 0} />
                    )}
                    {extraction && extraction.complaints.length > 0 && (
                        <pre class="localiser-complaints warning">
                            {extraction.complaints.join("\n")}
                        </pre>
                    )}
                </>
                <Split name="localiser preview" side="bottom" size={280}>
                    <Panel title="Phrase">
                        {selected ? (
                            <PhraseEditor
                                key={selectedKey}
                                phrase={selected}
                                languages={all}
                                current={current}
                                isUnused={filter === "unused"}
                                onChoose={choose}
                            />
                        ) : (
                            <Empty>Choose a phrase to translate it.</Empty>
                        )}
                    </Panel>
                    <Preview language={current?.code} />
                </Split>
            </Split>
        </Tool>
    );
}
