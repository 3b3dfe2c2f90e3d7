// Where the page is: #/level?path=start.level is the level editor on that file.

import { signal } from "@preact/signals";
import { endsWithAny } from "../link/project";
import { type Page, pages } from "../pages/pages";

export type Query = Record<string, string | number | undefined>;

export interface Route {
    page: string;
    query: Record<string, string | undefined>;
}

function readRoute(): Route {
    const [, page, query] = /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
    return { page: page || "centre", query: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = signal(readRoute());

addEventListener("hashchange", () => (route.value = readRoute()));

export function routeTo(page: string, query: Query = {}): string {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const text = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
    return `#/${page}${text && "?"}${text.replaceAll("%2F", "/")}`;
}

export function go(page: string, query?: Query): void {
    location.hash = routeTo(page, query);
}

export function toolOfFile(path: string): Page | undefined {
    return pages.find(({ opens = [] }) => endsWithAny(path, opens));
}

/** A place in a file is shown in the text editor, and a whole file in the tool for its kind. */
export function routeToFile(path: string, line?: number, column?: number): string {
    const tool = toolOfFile(path);
    return routeTo(line || !tool ? "text" : tool.name, { path, line, column });
}

export function openFile(path: string, line?: number, column?: number): void {
    location.hash = routeToFile(path, line, column);
}
