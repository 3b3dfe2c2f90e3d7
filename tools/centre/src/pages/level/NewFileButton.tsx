import { FilePlus } from "lucide-preact";
import { Button } from "../../look";
import { openFile } from "../../shell/route";
import { newFile } from "../content/actions";
import type { Template } from "../content/templates";

/** Asks for a name, writes the template's text under it, and opens that. */
export function NewFileButton(template: Template) {
    async function create(): Promise<void> {
        const path = await newFile("", template);
        if (path !== undefined) {
            openFile(path);
        }
    }

    return (
        <Button icon={FilePlus} onClick={create}>
            {`New ${template.title.toLowerCase()}`}
        </Button>
    );
}
