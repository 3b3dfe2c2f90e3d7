import { MonitorOff } from "lucide-preact";
import type { Engine } from "../../link/engine";
import { Empty } from "../../look";
import { Viewport } from "../../viewport/Viewport";
import type { Status } from "./clock";

export function GamePicture({ engine, status }: { engine: Engine; status: Status | undefined }) {
    if (status?.draws) {
        return <Viewport engine={engine} />;
    }
    return <Empty icon={MonitorOff}>{status && "This game runs without drawing."}</Empty>;
}
