// Reads gettext catalogues, and changes one translation while leaving every other line alone.
// What is wrong in a catalogue is the compiler's to say, so a line that makes no sense is skipped.

export interface Phrase {
    context?: string;
    text: string;
    plural?: string;
    /** For translators, from the source. */
    notes: string[];
    /** As "hud.menu:12". */
    places: string[];
    /** Such as "fuzzy" and "lua-format". */
    flags: string[];
}

/** Lines count from 0, and `end` is just past the last. */
interface Lines {
    start: number;
    end: number;
}

interface Field extends Lines {
    keyword: string;
    value: string;
}

export interface Entry extends Phrase, Lines {
    forms: Field[];
}

export type Catalogue = ReadonlyMap<string, Entry>;

const FIELD = /^\s*(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*"(.*)"\s*$/s;
const ESCAPES: Record<string, string> = {
    n: "\n",
    t: "\t",
    r: "\r",
    a: "\x07",
    b: "\b",
    f: "\f",
    v: "\v",
};

export function keyOf({ context, text }: Pick<Phrase, "context" | "text">): string {
    return context === undefined ? text : `${context}\x04${text}`;
}

function unescape(text: string): string {
    return text.replace(/\\(x[\da-fA-F]{1,2}|[0-7]{1,3}|.)/g, (_, code: string) => {
        const number = code.startsWith("x") ? parseInt(code.slice(1), 16) : parseInt(code, 8);
        return Number.isNaN(number) ? (ESCAPES[code] ?? code) : String.fromCharCode(number);
    });
}

function quote(text: string): string {
    const names = new Map(Object.entries(ESCAPES).map(([name, character]) => [character, name]));
    names.set("\\", "\\").set('"', '"');
    const escaped = [...text].map((letter) =>
        names.has(letter) ? `\\${names.get(letter)}` : letter,
    );
    return `"${escaped.join("")}"`;
}

function flagsOf(line: string): string[] {
    return line.trimStart().startsWith("#,") ? (line.match(/[^\s,#]+/g) ?? []) : [];
}

function entryOf(lines: string[], start: number, fields: Field[]): Entry {
    const comments = lines.slice(start, fields[0]?.start).map((line) => line.trim());
    const marked = (mark: string) =>
        comments.filter((line) => line.startsWith(mark)).map((line) => line.slice(2).trim());
    const valueOf = (keyword: string) => fields.find((field) => field.keyword === keyword)?.value;

    return {
        context: valueOf("msgctxt"),
        text: valueOf("msgid") ?? "",
        plural: valueOf("msgid_plural"),
        notes: marked("#."),
        places: marked("#:").flatMap((line) => line.match(/\S.*?:\d+(?=\s|$)/g) ?? []),
        flags: comments.flatMap(flagsOf),
        forms: fields.filter(({ keyword }) => keyword.startsWith("msgstr")),
        start,
        end: fields.at(-1)?.end ?? start,
    };
}

/** By `keyOf`, in the file's order. The header has the key "". */
export function readCatalogue(text: string): Catalogue {
    const lines = text.split("\n");
    const entries = new Map<string, Entry>();
    let fields: Field[] = [];
    let start = 0;

    function finishEntry(): void {
        if (fields.at(-1)?.keyword.startsWith("msgstr")) {
            const entry = entryOf(lines, start, fields);
            entries.set(keyOf(entry), entry);
            start = entry.end;
            fields = [];
        }
    }

    lines.forEach((line, index) => {
        const [, keyword, quoted] = FIELD.exec(line) ?? [];
        const last = fields.at(-1);
        if (line.startsWith("#~")) {
            // The comments so far were those of an obsolete entry.
            finishEntry();
            start = index + 1;
        } else if (quoted !== undefined && keyword !== undefined) {
            if (!keyword.startsWith("msgstr")) {
                finishEntry();
            }
            fields.push({ keyword, value: unescape(quoted), start: index, end: index + 1 });
        } else if (quoted !== undefined && last) {
            last.value += unescape(quoted);
            last.end = index + 1;
        }
    });

    finishEntry();
    return entries;
}

export function headerOf(catalogue: Catalogue, name: string): string | undefined {
    const lines = catalogue.get("")?.forms[0]?.value.split("\n") ?? [];
    const line = lines.find((candidate) =>
        candidate.toLowerCase().startsWith(`${name.toLowerCase()}:`),
    );
    return line?.slice(name.length + 1).trim();
}

function formLines(phrase: Phrase, forms: string[]): string[] {
    const keyword = (index: number) =>
        phrase.plural === undefined ? "msgstr" : `msgstr[${index}]`;
    return forms.map((form, index) => `${keyword(index)} ${quote(form)}`);
}

function entryLines(phrase: Phrase, forms: string[]): string[] {
    const flags = phrase.flags.filter((flag) => flag !== "fuzzy");
    return [
        ...phrase.notes.map((note) => `#. ${note}`),
        ...phrase.places.map((place) => `#: ${place}`),
        ...(flags.length > 0 ? [`#, ${flags.join(", ")}`] : []),
        ...(phrase.context === undefined ? [] : [`msgctxt ${quote(phrase.context)}`]),
        `msgid ${quote(phrase.text)}`,
        ...(phrase.plural === undefined ? [] : [`msgid_plural ${quote(phrase.plural)}`]),
        ...formLines(phrase, forms),
    ];
}

/** Drops the fuzzy flag, and the earlier source text that msgmerge keeps beside it. */
function withoutDoubt(line: string): string[] {
    const flags = flagsOf(line);
    const others = flags.filter((flag) => flag !== "fuzzy");
    if (others.length < flags.length) {
        return others.length > 0 ? [`#, ${others.join(", ")}`] : [];
    }
    return line.startsWith("#|") ? [] : [line];
}

function changedForms(lines: string[], entry: Entry, phrase: Phrase, forms: string[]): string[] {
    return formLines(phrase, forms).flatMap((line, index) => {
        const old = entry.forms[index];
        const isSame =
            old !== undefined && old.value === forms[index] && line.startsWith(`${old.keyword} `);
        return isSame ? lines.slice(old.start, old.end) : [line];
    });
}

/** msginit declares ASCII or Latin-1 in a file that holds only ASCII, which is UTF-8 as well. */
function declaringUtf8(text: string): string {
    return text.replace(/^("Content-Type:.*charset=)(?!UTF-8)[\w-]+/im, "$1UTF-8");
}

/** A translation that is set is no longer fuzzy. One that the file lacks goes at its end. */
export function setTranslation(original: string, phrase: Phrase, forms: string[]): string {
    const text = declaringUtf8(original);
    const entry = readCatalogue(text).get(keyOf(phrase));
    if (!entry) {
        const gap = text.endsWith("\n\n") || text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
        return `${text}${gap}${entryLines(phrase, forms).join("\n")}\n`;
    }

    const lines = text.split("\n");
    let source = lines.slice(entry.start, entry.forms[0]?.start).flatMap(withoutDoubt);
    if (entry.plural !== phrase.plural) {
        const pluralAt = source.findIndex((line) => line.trimStart().startsWith("msgid_plural"));
        const plural = phrase.plural === undefined ? [] : [`msgid_plural ${quote(phrase.plural)}`];
        source = [...(pluralAt < 0 ? source : source.slice(0, pluralAt)), ...plural];
    }

    const replacement = [...source, ...changedForms(lines, entry, phrase, forms)];
    return [...lines.slice(0, entry.start), ...replacement, ...lines.slice(entry.end)].join("\n");
}

export function removeTranslation(text: string, phrase: Phrase): string {
    const entry = readCatalogue(text).get(keyOf(phrase));
    const lines = text.split("\n");
    return entry ? [...lines.slice(0, entry.start), ...lines.slice(entry.end)].join("\n") : text;
}

export function emptyCatalogue(language: string, pluralForms: string): string {
    const header = [
        `Language: ${language}`,
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=UTF-8",
        "Content-Transfer-Encoding: 8bit",
        `Plural-Forms: ${pluralForms}`,
    ];
    return ['msgid ""', 'msgstr ""', ...header.map((line) => quote(`${line}\n`)), ""].join("\n");
}
