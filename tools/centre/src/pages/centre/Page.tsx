import { project } from "../../link/project";
import { routeTo } from "../../shell/route";
import { groups, pages } from "../pages";
import { Games } from "./Games";
import { ProjectHeader, Welcome } from "./Projects";
import "./centre.css";

function ToolCards() {
    return (
        <>
            {groups.map((group) => (
                <section key={group} aria-label={`${group} tools`}>
                    <h2>{group}</h2>
                    <div class="centre-cards">
                        {pages
                            .filter((page) => page.group === group && page.name !== "centre")
                            .map((page) => (
                                <a key={page.name} class="centre-card" href={routeTo(page.name)}>
                                    <page.icon />
                                    <strong>{page.title}</strong>
                                    <span class="dim">{page.summary}</span>
                                </a>
                            ))}
                    </div>
                </section>
            ))}
        </>
    );
}

export default function Centre() {
    if (!project.value?.root) {
        return <Welcome />;
    }

    return (
        <div class="fill scroll">
            <div class="centre">
                <ProjectHeader />
                <Games />
                <ToolCards />
            </div>
        </div>
    );
}
