import { BookX } from "lucide-preact";
import type { MarkedToken, Token } from "marked";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Empty, SearchBox, Split, Toolbar, useLoaded, useShortcut } from "../../look";
import { route, routeTo } from "../../shell/route";
import {
    anchorOf,
    excerptOf,
    FRONT_PAGE,
    readContents,
    readPage,
    searchManual,
    type Section,
} from "./library";
import { Markdown } from "./Markdown";
import "./manual.css";

const MOST_RESULTS = 60;

function Contents({ current }: { current: string }) {
    const chapters = useLoaded(readContents, []).value ?? [];
    return (
        <nav class="manual-links" aria-label="Contents">
            {chapters.map(({ title, pages }) => (
                <div key={title}>
                    {title && <h2>{title}</h2>}
                    {pages.map((page) => (
                        <a
                            key={page.path}
                            href={routeTo("manual", { path: page.path })}
                            aria-current={page.path === current ? "page" : undefined}
                        >
                            {page.title}
                        </a>
                    ))}
                </div>
            ))}
        </nav>
    );
}

function routeToSection({ path, heading }: Section): string {
    return routeTo("manual", { path, at: anchorOf(heading) });
}

function Result({ section, search }: { section: Section; search: string }) {
    const [before, match, after] = excerptOf(section, search);
    const { pageTitle, heading } = section;
    return (
        <a class="manual-result" href={routeToSection(section)}>
            <strong>{pageTitle === heading ? heading : `${pageTitle} › ${heading}`}</strong>
            <span>
                {before}
                <mark>{match}</mark>
                {after}
            </span>
        </a>
    );
}

function Results({ search }: { search: string }) {
    const { value: sections, error } = useLoaded(() => searchManual(search), [search]);
    if (!sections?.length) {
        return (
            <Empty>
                {error?.message ?? (sections ? "Nothing has all of those words." : "Searching…")}
            </Empty>
        );
    }

    return (
        <nav class="manual-links" aria-label="Results">
            {sections.slice(0, MOST_RESULTS).map((section, index) => (
                <Result key={index} section={section} search={search} />
            ))}
        </nav>
    );
}

function Sidebar({ current }: { current: string }) {
    const [typed, setTyped] = useState("");
    const input = useRef<HTMLInputElement>(null);
    const search = typed.trim();
    useShortcut("/", "Search the manual", () => input.current?.select());

    async function openBest(event: KeyboardEvent): Promise<void> {
        const [best] = event.key === "Enter" && search ? await searchManual(search) : [];
        if (best) {
            location.hash = routeToSection(best);
        }
    }

    return (
        <>
            <Toolbar>
                <SearchBox
                    wide
                    placeholder="Search the manual"
                    value={typed}
                    onChange={setTyped}
                    inputRef={input}
                    onKeyDown={(event) => void openBest(event)}
                />
                <kbd>/</kbd>
            </Toolbar>
            {search ? <Results search={search} /> : <Contents current={current} />}
        </>
    );
}

function Outline({ path, tokens }: { path: string; tokens: Token[] }) {
    const headings = (tokens as MarkedToken[]).filter((token) => token.type === "heading");
    const chosen = headings.filter(({ depth }) => depth === 2);
    return (
        <nav class="manual-links manual-outline" aria-label="On this page">
            {chosen.length > 1 && <h2>On this page</h2>}
            {chosen.length > 1 &&
                chosen.map(({ text }) => (
                    <a key={text} href={routeTo("manual", { path, at: anchorOf(text) })}>
                        {text.replaceAll("`", "")}
                    </a>
                ))}
        </nav>
    );
}

function Article({ path, anchor }: { path: string; anchor: string | undefined }) {
    const { value: tokens, error } = useLoaded(() => readPage(path), [path]);
    const element = useRef<HTMLElement>(null);

    useLayoutEffect(() => {
        const heading = element.current?.querySelector(
            `[data-anchor="${CSS.escape(anchor ?? "")}"]`,
        );
        (heading ?? element.current)?.scrollIntoView();
    }, [tokens, anchor]);

    if (!tokens) {
        return error ? <Empty icon={BookX}>{error.message}</Empty> : null;
    }
    return (
        <div class="manual-page">
            <article ref={element}>
                <Markdown tokens={tokens} page={path} />
            </article>
            <Outline path={path} tokens={tokens} />
        </div>
    );
}

export default function Manual() {
    const { path = FRONT_PAGE, at } = route.value.query;
    return (
        <Split name="manual" side="left" size={290}>
            <Sidebar current={path} />
            <Article key={path} path={path} anchor={at} />
        </Split>
    );
}
