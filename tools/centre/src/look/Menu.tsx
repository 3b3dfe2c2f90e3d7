import { Check, type LucideIcon } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showOverlay } from "./overlay";
import { rowAfterKey } from "./VirtualList";

export interface MenuItem {
    label: string;
    run: () => unknown;
    icon?: LucideIcon;
    /** Only shown. `useShortcut` binds it. */
    shortcut?: string;
    title?: string;
    checked?: boolean;
    disabled?: boolean;
}

type Entry = MenuItem | "divider";

interface MenuProps {
    x: number;
    y: number;
    entries: readonly Entry[];
    close: (chosen: MenuItem | undefined) => void;
}

function Menu({ x, y, entries, close }: MenuProps) {
    const element = useRef<HTMLDialogElement>(null);

    useLayoutEffect(() => {
        const menu = element.current;
        if (menu) {
            menu.showModal();
            menu.style.left = `${Math.max(Math.min(x, innerWidth - menu.offsetWidth - 4), 0)}px`;
            menu.style.top = `${Math.max(Math.min(y, innerHeight - menu.offsetHeight - 4), 0)}px`;
        }
    }, [x, y]);

    function moveFocus(event: KeyboardEvent): void {
        const buttons = [
            ...(element.current?.querySelectorAll<HTMLElement>("button:enabled") ?? []),
        ];
        const index = buttons.findIndex((button) => button === document.activeElement);
        const next = buttons[rowAfterKey(event.key, index, buttons.length) ?? -1];
        if (next) {
            event.preventDefault();
            next.focus();
        }
    }

    // The backdrop's events come to the dialog, as do those of its scroll bar.
    function closeIfOutside({ offsetX, offsetY, target }: PointerEvent): void {
        const menu = element.current;
        if (menu && target === menu) {
            if (
                offsetX < 0 ||
                offsetY < 0 ||
                offsetX > menu.offsetWidth ||
                offsetY > menu.offsetHeight
            ) {
                close(undefined);
            }
        }
    }

    function item(entry: MenuItem) {
        const Icon = entry.checked ? Check : entry.icon;
        return (
            <button
                role="menuitem"
                title={entry.title}
                disabled={entry.disabled}
                onPointerMove={(event) => event.currentTarget.focus()}
                onClick={() => close(entry)}
            >
                <span class="menu-icon">{Icon && <Icon />}</span>
                {entry.label}
                <span class="menu-keys" aria-hidden>
                    {entry.shortcut}
                </span>
            </button>
        );
    }

    return (
        <dialog
            class="menu"
            role="menu"
            ref={element}
            onCancel={() => close(undefined)}
            onKeyDown={moveFocus}
            onPointerDown={closeIfOutside}
            onContextMenu={(event) => event.preventDefault()}
        >
            {entries.map((entry) => (entry === "divider" ? <hr /> : item(entry)))}
        </dialog>
    );
}

/** Opens beneath the button that was clicked, or else at the pointer. */
export function openMenu(event: Event, entries: readonly Entry[]): void {
    event.preventDefault();

    let at =
        event instanceof MouseEvent ? { x: event.clientX, y: event.clientY } : { x: 80, y: 80 };
    if (event.type === "click" && event.currentTarget instanceof HTMLButtonElement) {
        const box = event.currentTarget.getBoundingClientRect();
        at = { x: box.left, y: box.bottom + 2 };
    }

    const choice = showOverlay<MenuItem | undefined>((close) => (
        <Menu {...at} entries={entries} close={close} />
    ));
    void choice.then((chosen) => chosen?.run());
}
