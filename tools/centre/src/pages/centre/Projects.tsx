// Choosing a project. The page loads again once the hub has opened it.

import { BookOpen, ChevronDown, Folder, FolderOpen, FolderPlus, Power } from "lucide-preact";
import { saveAll, unsavedDocuments } from "../../documents/documents";
import { hub } from "../../link/hub";
import { files, isBuiltIn, project } from "../../link/project";
import {
    askText,
    Button,
    confirmAction,
    counted,
    fileName,
    folderName,
    openMenu,
    Spacer,
} from "../../look";
import { go } from "../../shell/route";

/** Whether there is no unsaved work, or the user has had it saved. */
async function mayLeave(): Promise<boolean> {
    const count = unsavedDocuments.value.length;
    const question = {
        title: "Save first?",
        text: `${counted(count, "file has", "files have")} unsaved edits.`,
        action: "Save all",
    };
    return count === 0 || ((await confirmAction(question)) && (await saveAll()));
}

async function askForFolder(method: string, title: string, label: string, action: string) {
    const root = project.value?.root;
    const check = (folder: string) => hub.call(method, [folder]).then(() => undefined);
    if (await mayLeave()) {
        await askText({ title, label, action, value: root ? `${folderName(root)}/` : "", check });
    }
}

function askToOpen(): Promise<void> {
    return askForFolder(
        "project.open",
        "Open a project",
        "The folder that holds project.sjson",
        "Open",
    );
}

function askToCreate(): Promise<void> {
    return askForFolder("project.create", "New project", "A new or empty folder", "Create");
}

async function openRecent(folder: string): Promise<void> {
    if (await mayLeave()) {
        await hub.call("project.open", [folder]);
    }
}

async function quit(): Promise<void> {
    if (await mayLeave()) {
        await hub.call("tools.quit");
    }
}

function otherProjects(): string[] {
    return project.value?.recent.filter((folder) => folder !== project.value?.root) ?? [];
}

function showProjects(event: Event): void {
    const recent = otherProjects().map((folder) => ({
        label: folder,
        icon: Folder,
        run: () => openRecent(folder),
    }));

    openMenu(event, [
        { label: "Open a project…", icon: FolderOpen, run: askToOpen },
        { label: "New project…", icon: FolderPlus, run: askToCreate },
        ...(recent.length > 0 ? ["divider" as const, ...recent] : []),
        "divider",
        { label: "End the tools", icon: Power, run: quit },
    ]);
}

export function ProjectHeader() {
    const count = files.value?.filter(({ path }) => !isBuiltIn(path)).length;
    return (
        <header class="row">
            <div class="column">
                <h1>{project.value?.name}</h1>
                <span class="dim clip">
                    {project.value?.root}
                    {count !== undefined && ` · ${counted(count, "file")}`}
                </span>
            </div>
            <Spacer />
            <Button onClick={showProjects}>
                Projects <ChevronDown />
            </Button>
        </header>
    );
}

export function Welcome() {
    const recent = otherProjects();
    return (
        <div class="centre centre-welcome">
            <h1>Choose a project</h1>
            <div class="row">
                <Button icon={FolderOpen} look="primary" onClick={askToOpen}>
                    Open a project
                </Button>
                <Button icon={FolderPlus} onClick={askToCreate}>
                    New project
                </Button>
                <Button icon={BookOpen} onClick={() => go("manual")}>
                    Read the manual
                </Button>
            </div>
            {recent.length > 0 && (
                <section class="column">
                    <h2>Recent</h2>
                    {recent.map((folder) => (
                        <button
                            key={folder}
                            class="centre-card"
                            onClick={() => void openRecent(folder)}
                        >
                            <Folder />
                            <strong>{fileName(folder)}</strong>
                            <span class="dim clip">{folder}</span>
                        </button>
                    ))}
                </section>
            )}
        </div>
    );
}
