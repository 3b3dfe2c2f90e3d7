// A long form, in sections, with a search.

import { useState } from "preact/hooks";
import type { Document } from "../documents/document";
import { Badge, Empty, SearchBox, matchesSearch } from "../look";
import { type Value, childOf } from "../sjson/value";
import { Form } from "./Form";
import { Section } from "./Section";
import { titleOf } from "./Row";
import type { Field } from "./types";

export interface Group {
    readonly title: string;
    readonly fields: readonly Field[];
    /** Otherwise it starts open only if the file sets one of its fields. */
    readonly isMain?: boolean;
}

interface GroupedFormProps {
    document: Document;
    groups: readonly Group[];
    inherited?: Value | undefined;
}

export function GroupedForm({ document, groups, inherited }: GroupedFormProps) {
    const [search, setSearch] = useState("");
    const data = document.data.value;

    const sections = groups.flatMap(({ title, fields, isMain }) => {
        const only = fields
            .filter((field) => matchesSearch(`${title} ${titleOf(field)} ${field.name}`, search))
            .map(({ name }) => name);
        const setCount = fields.filter(({ name }) => childOf(data, name) !== undefined).length;

        return only.length === 0 ? (
            []
        ) : (
            <Section
                key={`${document.path} ${title} ${search !== ""}`}
                title={title}
                startsClosed={!isMain && setCount === 0 && search === ""}
                actions={setCount > 0 && <Badge>{setCount} set</Badge>}
            >
                <Form
                    type={{ kind: "struct", name: title, fields }}
                    document={document}
                    only={only}
                    inherited={inherited}
                />
            </Section>
        );
    });

    return (
        <div class="column fill">
            <div class="form-search">
                <SearchBox wide placeholder="Find a setting" value={search} onChange={setSearch} />
            </div>
            <div class="fill scroll">
                {sections.length > 0 ? sections : <Empty>No setting matches.</Empty>}
            </div>
        </div>
    );
}
