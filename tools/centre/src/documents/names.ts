// The names of a map's entries, such as an effect's systems.

import { askText } from "../look";
import { type Value, isObject } from "../sjson/value";

export function namesIn(map: Value | undefined): string[] {
    return isObject(map) ? Object.keys(map) : [];
}

/** `stem`, or the first of `stem_2`, `stem_3` and so on that is not taken. */
export function freeName(stem: string, taken: readonly string[]): string {
    let name = stem;
    for (let number = 2; taken.includes(name); number++) {
        name = `${stem.replace(/_\d+$/, "")}_${number}`;
    }
    return name;
}

interface NameQuestion {
    title: string;
    action: string;
    value: string;
    taken: readonly string[];
}

/** Asks for one word that is not taken. Undefined if the user gives up. */
export function askName({ taken, ...question }: NameQuestion): Promise<string | undefined> {
    function check(name: string): string | undefined {
        if (!/^[A-Za-z_]\w*$/.test(name)) {
            return "Use letters, digits and _, and start with a letter.";
        }
        return taken.includes(name) ? `There is a "${name}" already.` : undefined;
    }
    return askText({ ...question, label: "Name", check });
}
