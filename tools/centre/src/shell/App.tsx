import { CircleAlert } from "lucide-preact";
import type { ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { hub } from "../link/hub";
import { project } from "../link/project";
import { messageOf } from "../link/rpc";
import { Button, Empty, Toasts, useLoaded } from "../look";
import { groups, type Page, pages } from "../pages/pages";
import { LostHub } from "./LostHub";
import { route, routeTo } from "./route";
import { TopBar } from "./TopBar";
import "./shell.css";

const NEED_NO_PROJECT = ["centre", "manual"];

// Going back to a tool finds it where it was left.
const lastRoutes = new Map<string, string>();

function loadPage(name: string): Promise<{ default: ComponentType }> {
    return import(`../pages/${name}/Page.tsx`) as Promise<{ default: ComponentType }>;
}

function isAvailable(page: Page): boolean {
    return Boolean(project.value?.root) || NEED_NO_PROJECT.includes(page.name);
}

function Rail({ current }: { current: Page | undefined }) {
    return (
        <nav class="rail" aria-label="Tools">
            {groups.map((group) => (
                <div key={group}>
                    {pages
                        .filter((page) => page.group === group && isAvailable(page))
                        .map((page) => (
                            <a
                                key={page.name}
                                href={lastRoutes.get(page.name) ?? routeTo(page.name)}
                                aria-label={page.title}
                                aria-current={page === current ? "page" : undefined}
                                title={page.title}
                            >
                                <page.icon />
                            </a>
                        ))}
                </div>
            ))}
        </nav>
    );
}

/** A fault in one tool leaves the others, and unsaved work, as they were. */
function PageHost({ page }: { page: Page }) {
    const loaded = useLoaded(async () => loadPage(page.name), [page]);
    const [thrown, retry] = useErrorBoundary(reportError) as [unknown, () => void];

    const error = thrown ?? loaded.error;
    if (error) {
        const actions = (
            <Button onClick={thrown ? retry : () => location.reload()}>Try again</Button>
        );
        return (
            <Empty icon={CircleAlert} title="This tool has stopped" actions={actions}>
                {messageOf(error)}
            </Empty>
        );
    }
    return loaded.value ? <loaded.value.default /> : null;
}

export function App() {
    const wanted = pages.find(({ name }) => name === route.value.page);
    const page = wanted && isAvailable(wanted) ? wanted : pages[0];
    lastRoutes.set(route.value.page, routeTo(route.value.page, route.value.query));
    document.title = [page?.title, project.value?.name, "Cirrate"].filter(Boolean).join(" · ");

    return (
        <div class="app">
            <img class="logo" src="/icon.svg" alt="" />
            <TopBar page={page} />
            <Rail current={page} />
            <main>{project.value && page && <PageHost key={page.name} page={page} />}</main>
            {hub.state.value === "lost" && <LostHub />}
            <Toasts />
        </div>
    );
}
