// The manual's pages, its table of contents, and the search of it.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { hub } from "../../link/hub";
import { hubUrl } from "../../link/rpc";
import { matchesSearch } from "../../look";

export const FRONT_PAGE = "README.md";

export interface Chapter {
    title: string;
    pages: { path: string; title: string }[];
}

/** What lies under one heading. */
export interface Section {
    path: string;
    pageTitle: string;
    heading: string;
    text: string;
}

const texts = new Map<string, Promise<string>>();

async function fetchText(path: string): Promise<string> {
    const response = await fetch(hubUrl(`/manual/${path}`));
    if (!response.ok) {
        throw new Error(`The manual has no page "${path}".`);
    }
    return response.text();
}

function textOf(path: string): Promise<string> {
    const text = texts.get(path) ?? fetchText(path);
    texts.set(path, text);
    return text;
}

export async function readPage(path: string): Promise<Token[]> {
    return Lexer.lex(await textOf(path));
}

/** As GitHub names a heading, which is what the manual's links expect. */
export function anchorOf(heading: string): string {
    const letters = heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
    return letters.replaceAll(" ", "-");
}

/** Where a relative link in the page `from` leads. */
export function resolveLink(from: string, link: string): { path: string; anchor: string } {
    const url = new URL(link, `manual:/${from}`);
    return { path: decodeURI(url.pathname.slice(1)), anchor: decodeURI(url.hash.slice(1)) };
}

function ofType<Type extends MarkedToken["type"]>(tokens: Token[], type: Type) {
    return tokens.filter(
        (token): token is Extract<MarkedToken, { type: Type }> => token.type === type,
    );
}

function chapterOf(table: Tokens.Table): Chapter {
    const links = table.rows.flatMap((row) => ofType(row[0]?.tokens ?? [], "link"));
    const pages = links.map(({ href, text }) => ({
        path: resolveLink(FRONT_PAGE, href).path,
        title: text.charAt(0).toUpperCase() + text.slice(1),
    }));
    return { title: table.header[0]?.text ?? "", pages };
}

/** The README lists the pages in tables, and this is that list. */
export async function readContents(): Promise<Chapter[]> {
    const chapters = ofType(await readPage(FRONT_PAGE), "table").map(chapterOf);
    const front = { title: "", pages: [{ path: FRONT_PAGE, title: "Cirrate" }] };
    return [front, ...chapters.filter(({ pages }) => pages.length > 0)];
}

function withoutMarkup(markdown: string): string {
    const unlinked = markdown.replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1");
    return unlinked.replace(/```\w*|[`*]|-{3,}/g, "").replace(/[\s|]+/g, " ");
}

async function sectionsOf(path: string): Promise<Section[]> {
    const sections: Section[] = [];
    for (const token of Lexer.lex(await textOf(path)) as MarkedToken[]) {
        const last = sections.at(-1);
        if (token.type === "heading") {
            const heading = withoutMarkup(token.text);
            sections.push({ path, pageTitle: sections[0]?.heading ?? heading, heading, text: "" });
        } else if (last) {
            last.text += withoutMarkup(token.raw);
        }
    }
    return sections;
}

let everySection: Promise<Section[]> | undefined;

async function readSections(): Promise<Section[]> {
    const paths = await hub.call<string[]>("manual.list");
    return (await Promise.all(paths.map(sectionsOf))).flat();
}

function scoreOf({ heading, pageTitle, text }: Section, search: string): number {
    const phraseCount = text.toLowerCase().split(search.toLowerCase()).length - 1;
    const inHeading = matchesSearch(heading, search) ? 20 : 0;
    const inTitles = matchesSearch(`${pageTitle} ${heading}`, search) ? 10 : 0;
    return inHeading + inTitles + Math.min(phraseCount, 9);
}

/** The sections that have every word, best first. */
export async function searchManual(search: string): Promise<Section[]> {
    const sections = await (everySection ??= readSections());
    return sections
        .filter(({ pageTitle, heading, text }) =>
            matchesSearch(`${pageTitle} ${heading} ${text}`, search),
        )
        .map((section) => ({ section, score: scoreOf(section, search) }))
        .sort((a, b) => b.score - a.score)
        .map(({ section }) => section);
}

/** The text before the first match, the match, and the text after it. */
export function excerptOf({ text }: Section, search: string): [string, string, string] {
    const lower = text.toLowerCase();
    const candidates = [search, ...search.split(/\s+/)].map((word) => word.toLowerCase());
    const word = candidates.find((candidate) => lower.includes(candidate)) ?? "";
    const start = lower.indexOf(word);
    const end = start + word.length;

    const before =
        start > 24 ? text.slice(start - 24, start).replace(/^\S*/, "…") : text.slice(0, start);
    return [before, text.slice(start, end), text.slice(end, end + 140)];
}
