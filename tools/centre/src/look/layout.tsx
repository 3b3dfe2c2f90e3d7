import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { classes } from "./controls";
import { useStored } from "./hooks";
import "./layout.css";

interface Parent {
    children?: ComponentChildren;
}

/** The root of a page: a column, usually of a toolbar and a split. */
export function Tool({ children }: Parent) {
    return <div class="tool">{children}</div>;
}

export function Toolbar({ children }: Parent) {
    return (
        <div class="toolbar" role="toolbar">
            {children}
        </div>
    );
}

export function Divider() {
    return <span class="toolbar-divider" />;
}

/** Pushes what follows it to the far end of a row. */
export function Spacer() {
    return <span class="fill" />;
}

/** A titled column that fills its place, and scrolls if it must. */
export function Panel(props: Parent & { title: string; actions?: ComponentChildren }) {
    return (
        <section class="panel" aria-label={props.title}>
            <header>
                <h2 class="clip">{props.title}</h2>
                {props.actions}
            </header>
            <div class="panel-body">{props.children}</div>
        </section>
    );
}

interface SplitProps {
    /** The size is remembered under this. */
    name: string;
    /** The child on this side has `size`, and the other has the rest. */
    side: "left" | "right" | "top" | "bottom";
    size: number;
    children: [ComponentChildren, ComponentChildren];
}

const LEAST_PANE = 80;
const KEY_STEPS: Record<string, number> = {
    ArrowLeft: -16,
    ArrowUp: -16,
    ArrowRight: 16,
    ArrowDown: 16,
};

export function Split({ name, side, size: usualSize, children }: SplitProps) {
    const [size, setSize] = useStored(`split:${name}`, usualSize);
    const whole = useRef<HTMLDivElement>(null);
    const stacked = side === "top" || side === "bottom";
    const sizedFirst = side === "left" || side === "top";

    function drag(event: PointerEvent & { currentTarget: HTMLElement }): void {
        const box = whole.current?.getBoundingClientRect();
        if (box && event.currentTarget.hasPointerCapture(event.pointerId)) {
            const distance = Math.abs((stacked ? event.clientY : event.clientX) - box[side]);
            setSize(Math.max(Math.round(distance), LEAST_PANE));
        }
    }

    function nudge(event: KeyboardEvent): void {
        const step = KEY_STEPS[event.key];
        if (step) {
            event.preventDefault();
            setSize(Math.max(size + (sizedFirst ? step : -step), LEAST_PANE));
        }
    }

    const sized = { flex: `0 0 min(${size}px, 100% - ${LEAST_PANE}px)` };
    return (
        <div class={classes("split", stacked && "stacked")} ref={whole}>
            <div class="split-pane" style={sizedFirst ? sized : undefined}>
                {children[0]}
            </div>
            <div
                class="splitter"
                role="separator"
                tabIndex={0}
                aria-orientation={stacked ? "horizontal" : "vertical"}
                aria-valuenow={size}
                onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                onMouseDown={(event) => event.preventDefault()}
                onPointerMove={drag}
                onKeyDown={nudge}
                onDblClick={() => setSize(usualSize)}
            />
            <div class="split-pane" style={sizedFirst ? undefined : sized}>
                {children[1]}
            </div>
        </div>
    );
}

interface EmptyProps extends Parent {
    icon?: LucideIcon;
    title?: string;
    actions?: ComponentChildren;
}

/** Stands where there is nothing to show, and says what to do about that. */
export function Empty({ icon: Icon, title, actions, children }: EmptyProps) {
    return (
        <div class="empty">
            {Icon && <Icon />}
            {title && <strong>{title}</strong>}
            {children && <div>{children}</div>}
            {actions && <div class="row">{actions}</div>}
        </div>
    );
}
