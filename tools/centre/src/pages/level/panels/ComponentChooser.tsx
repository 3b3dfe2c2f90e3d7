// The dialog that adds a component: every one that the engine has, with what it does.

import { Puzzle } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Type, labelOf } from "../../../forms/types";
import { Dialog, List, SearchBox, matchesSearch, rowAfterKey, showOverlay } from "../../../look";
import { componentIcon } from "../entities/kinds";
import "../level.css";

type Offer = readonly [name: string, type: Type];

/** A match in the name comes before one in the description. */
function findOffers(offers: readonly Offer[], search: string): Offer[] {
    const rank = ([name]: Offer) => (matchesSearch(labelOf(name), search) ? 0 : 1);
    const found = offers.filter(([name, type]) =>
        matchesSearch(`${name} ${labelOf(name)} ${type.doc ?? ""}`, search),
    );
    return found.sort((left, right) => rank(left) - rank(right) || left[0].localeCompare(right[0]));
}

function Chooser(props: { offers: readonly Offer[]; close: (offer: Offer | undefined) => void }) {
    const { offers, close } = props;
    const [search, setSearch] = useState("");
    const [index, setIndex] = useState(0);
    const found = useMemo(() => findOffers(offers, search), [offers, search]);
    const input = useRef<HTMLInputElement>(null);
    useLayoutEffect(() => input.current?.focus(), []);

    function moveWithArrows(event: KeyboardEvent): void {
        if (event.key === "ArrowUp" || event.key === "ArrowDown") {
            event.preventDefault();
            setIndex(rowAfterKey(event.key, index, found.length) ?? index);
        }
    }

    function searchFor(text: string): void {
        setSearch(text);
        setIndex(0);
    }

    return (
        <Dialog
            title="Add a component"
            width={560}
            onClose={() => close(undefined)}
            onSubmit={() => close(found[index])}
        >
            <div class="row">
                <SearchBox
                    wide
                    inputRef={input}
                    value={search}
                    onChange={searchFor}
                    onKeyDown={moveWithArrows}
                />
            </div>
            <div class="column level-offers">
                <List
                    label="Components"
                    items={found}
                    keyOf={([name]) => name}
                    selected={found[index]?.[0]}
                    rowHeight={40}
                    onSelect={(offer) => setIndex(found.indexOf(offer))}
                    onOpen={close}
                >
                    {(offer) => {
                        const [name, { doc }] = offer;
                        const Icon = componentIcon(name) ?? Puzzle;
                        return (
                            <div class="row fill" title={doc} onClick={() => close(offer)}>
                                <Icon class="dim" />
                                <div class="column fill">
                                    {labelOf(name)}
                                    <span class="dim clip">{doc?.replaceAll("`", "")}</span>
                                </div>
                            </div>
                        );
                    }}
                </List>
            </div>
        </Dialog>
    );
}

export function chooseComponent(offers: readonly Offer[]): Promise<Offer | undefined> {
    return showOverlay((close) => <Chooser offers={offers} close={close} />);
}
