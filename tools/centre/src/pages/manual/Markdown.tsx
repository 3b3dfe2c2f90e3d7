// Makes elements from Markdown's tokens. HTML in a page is shown as text.

import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import { hubUrl } from "../../link/rpc";
import { routeTo } from "../../shell/route";
import { anchorOf, resolveLink } from "./library";
import { Listing } from "./Listing";

function Link({ link, page }: { link: Tokens.Link; page: string }) {
    const label = <Markdown tokens={link.tokens} page={page} />;
    if (/^https?:/.test(link.href)) {
        return (
            <a href={link.href} target="_blank" rel="noreferrer">
                {label}
            </a>
        );
    }

    const { path, anchor } = resolveLink(page, link.href);
    if (path.endsWith(".md")) {
        return <a href={routeTo("manual", { path, at: anchor || undefined })}>{label}</a>;
    }
    return <span title={path}>{label}</span>;
}

function Table({ table, page }: { table: Tokens.Table; page: string }) {
    const row = (cells: Tokens.TableCell[], tag: string) => (
        <tr>{cells.map(({ tokens }) => h(tag, null, <Markdown tokens={tokens} page={page} />))}</tr>
    );
    return (
        <table>
            <thead>{row(table.header, "th")}</thead>
            <tbody>{table.rows.map((cells) => row(cells, "td"))}</tbody>
        </table>
    );
}

function elementOf(token: MarkedToken, page: string): ComponentChildren {
    const inner = (tokens: Token[]) => <Markdown tokens={tokens} page={page} />;

    switch (token.type) {
        case "heading":
            return h(
                `h${token.depth}`,
                { "data-anchor": anchorOf(token.text) },
                inner(token.tokens),
            );
        case "paragraph":
            return <p>{inner(token.tokens)}</p>;
        case "list":
            return h(token.ordered ? "ol" : "ul", null, inner(token.items));
        case "list_item":
            return <li>{inner(token.tokens)}</li>;
        case "blockquote":
        case "strong":
        case "em":
        case "del":
            return h(token.type, null, inner(token.tokens));
        case "br":
        case "hr":
            return h(token.type, null);
        case "code":
            return <Listing text={token.text} label={token.lang} />;
        case "codespan":
            return <code>{token.text}</code>;
        case "link":
            return <Link link={token} page={page} />;
        case "image":
            return (
                <img
                    src={hubUrl(`/manual/${resolveLink(page, token.href).path}`)}
                    alt={token.text}
                />
            );
        case "table":
            return <Table table={token} page={page} />;
        case "text":
            return token.tokens ? inner(token.tokens) : token.text;
        case "escape":
            return token.text;
        case "html":
            return token.text.startsWith("<!--") ? null : token.text;
        case "space":
        case "def":
            return null;
    }
}

/** `page` is the path that its links start from. */
export function Markdown({ tokens, page }: { tokens: Token[]; page: string }) {
    return <>{(tokens as MarkedToken[]).map((token) => elementOf(token, page))}</>;
}
