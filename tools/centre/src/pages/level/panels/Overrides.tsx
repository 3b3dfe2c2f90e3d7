// What an entity has in place of its unit's, each with a way back to the unit's own.

import { RotateCcw } from "lucide-preact";
import { RowButton } from "../../../forms/Row";
import { Section } from "../../../forms/Section";
import { printInline } from "../../../sjson/print";
import { pathText } from "../../../sjson/value";
import type { EntityEditor } from "../editor";
import { overrideRemoval, overridesOf } from "../edits/components";
import type { WrittenNode } from "../entities/node";

export function Overrides({ editor, node }: { editor: EntityEditor; node: WrittenNode }) {
    const overrides = node.unit !== "" || node.fromAbove ? overridesOf(node) : [];
    if (overrides.length === 0) {
        return null;
    }

    return (
        <Section title="Overrides" doc="What this file has in place of the unit's values.">
            <div class="level-overrides">
                {overrides.map((override) => {
                    const name = pathText(override.path);
                    const isTakenAway =
                        override.value === false && name in node.inherited && name !== "static";
                    return (
                        <div class="row" key={name}>
                            <span>{name}</span>
                            <span class="fill dim clip">
                                {isTakenAway ? "taken away" : printInline(override.value)}
                            </span>
                            <RowButton
                                icon={RotateCcw}
                                label={`Revert ${name}`}
                                onClick={() =>
                                    editor.document.setAll([overrideRemoval(node, override)])
                                }
                            />
                        </div>
                    );
                })}
            </div>
        </Section>
    );
}
