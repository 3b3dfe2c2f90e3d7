import { Badge, type Column, Table } from "../../look";
import { keyOf, type Phrase } from "./catalogue";
import type { Language } from "./languages";

const MARKS = {
    done: null,
    missing: <Badge tone="warning">Missing</Badge>,
    fuzzy: <Badge tone="warning">To review</Badge>,
    wrong: <Badge tone="error">Error</Badge>,
};

function sourceCell({ text, context, plural }: Phrase) {
    return (
        <span class="row">
            <span class="clip" dir="auto">
                {text}
            </span>
            {plural !== undefined && <span class="faint clip">/ {plural}</span>}
            {context !== undefined && <Badge>{context}</Badge>}
        </span>
    );
}

function Cell({
    language,
    phrase,
    onClick,
}: {
    language: Language;
    phrase: Phrase;
    onClick: () => void;
}) {
    return (
        <span class="row localiser-cell" onClick={onClick}>
            {MARKS[language.progressOf(phrase)]}
            <span class="clip" dir="auto">
                {language.formsOf(phrase).filter(Boolean).join(" / ")}
            </span>
        </span>
    );
}

interface PhraseTableProps {
    phrases: Phrase[];
    languages: Language[];
    selected: Phrase | undefined;
    onSelect: (phrase: Phrase) => void;
    onChoose: (language: Language) => void;
    onOpen: () => void;
}

export function PhraseTable({
    phrases,
    languages,
    selected,
    onSelect,
    onChoose,
    onOpen,
}: PhraseTableProps) {
    const columns: Column<Phrase>[] = [
        { title: "Source", cell: sourceCell, sortBy: ({ text }) => text },
        ...languages.map((language) => ({
            title: language.title,
            cell: (phrase: Phrase) => (
                <Cell language={language} phrase={phrase} onClick={() => onChoose(language)} />
            ),
        })),
    ];

    return (
        <Table
            label="Phrases"
            items={phrases}
            columns={columns}
            keyOf={keyOf}
            rowHeight={26}
            selected={selected && keyOf(selected)}
            onSelect={onSelect}
            onOpen={onOpen}
        />
    );
}
