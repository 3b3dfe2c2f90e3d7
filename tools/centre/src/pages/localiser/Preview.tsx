import { Play } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { target } from "../../link/targets";
import { Button, Checkbox, Empty, Panel, useStored } from "../../look";
import { runProject } from "../../shell/running";
import { Viewport } from "../../viewport/Viewport";

const VARIABLE = "locale.language";

/** The game follows the unsaved catalogues by itself, and needs only to be told the language. */
function Game({ engine, language }: { engine: Engine; language: string }) {
    useEffect(() => {
        const own = engine.call<string>("variable.get", [VARIABLE]);
        return () => void own.then((code) => engine.call("variable.set", [VARIABLE, code]));
    }, [engine]);

    useEffect(() => void engine.call("variable.set", [VARIABLE, language]), [engine, language]);
    return <Viewport engine={engine} />;
}

export function Preview({ language = "" }: { language: string | undefined }) {
    const [isPseudo, setPseudo] = useStored("localiser:pseudo", false);
    const game = target.value;

    const pseudo = (
        <Checkbox
            checked={isPseudo}
            onChange={setPseudo}
            title="Lengthens every phrase, and marks its ends, to show what is clipped or never translated"
        >
            Pseudo-language
        </Checkbox>
    );
    const run = (
        <Button icon={Play} onClick={() => runProject()}>
            Run the project
        </Button>
    );
    return (
        <Panel title="In the game" actions={game && pseudo}>
            {game ? (
                <Game
                    key={game.id}
                    engine={game.engine}
                    language={isPseudo ? "pseudo" : language}
                />
            ) : (
                <Empty actions={run}>A running game shows each translation as you type it.</Empty>
            )}
        </Panel>
    );
}
