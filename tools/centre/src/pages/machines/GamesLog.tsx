import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LogLine } from "../../link/engine";
import { targets } from "../../link/targets";
import { Empty, Panel } from "../../look";

const MOST_LINES = 300;

interface Line extends LogLine {
    game: string;
}

function linesSoFar(): Line[] {
    return targets
        .peek()
        .flatMap(({ name, engine }) => engine.log.map((line) => ({ ...line, game: name })))
        .slice(-MOST_LINES);
}

/** In one list, since an edit that suits one machine may fail on another. */
export function GamesLog() {
    const [lines, setLines] = useState(linesSoFar);
    const end = useRef<HTMLDivElement>(null);
    const games = targets.value;

    useEffect(() => {
        const add = (line: Line) => setLines((earlier) => [...earlier, line].slice(-MOST_LINES));
        const stops = games.map(({ name, engine }) =>
            engine.on("log", (line) => add({ ...line, game: name })),
        );
        return () => stops.forEach((stop) => stop());
    }, [games]);
    useLayoutEffect(() => void end.current?.scrollIntoView({ block: "nearest" }), [lines]);

    return (
        <Panel title="What the games say">
            {lines.length === 0 ? (
                <Empty>Reloads, errors and what scripts print appear here.</Empty>
            ) : (
                <div class="games-log mono padded" role="log">
                    {lines.flatMap(({ game, level, text }, index) => [
                        <span key={`game ${index}`} class="faint">
                            {game}
                        </span>,
                        <span key={`text ${index}`} class={level}>
                            {text}
                        </span>,
                    ])}
                    <div ref={end} />
                </div>
            )}
        </Panel>
    );
}
