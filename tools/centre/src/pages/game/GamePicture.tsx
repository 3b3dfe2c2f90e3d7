import { MonitorOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Engine } from "../../link/engine";
import { Empty } from "../../look";
import { Viewport } from "../../viewport/Viewport";
import type { Status } from "./clock";

interface GamePictureProps {
    engine: Engine;
    status: Status | undefined;
    /** Drawn over the picture. */
    children?: ComponentChildren;
}

export function GamePicture({ engine, status, children }: GamePictureProps) {
    if (status?.draws) {
        return <Viewport engine={engine}>{children}</Viewport>;
    }
    return <Empty icon={MonitorOff}>{status && "This game runs without drawing."}</Empty>;
}
