// What a run has found: its problems, its tests, and all that it printed.

import { CircleCheck, CircleX, Hammer, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Column, Empty, Split, Table, VirtualList } from "../../look";
import { openFile, routeTo } from "../../shell/route";
import { FileEditor } from "../text/FileEditor";
import { placeOf, type Problem, readProblem, type TestResult } from "./output";
import { isRunning, report } from "./steps";

function Place({ problem }: { problem: Problem }) {
    const { path, line, column } = problem;
    return path ? <a href={routeTo("text", { path, line, column })}>{placeOf(problem)}</a> : null;
}

function Message({ problem }: { problem: Problem }) {
    const Icon = problem.severity === "error" ? CircleX : TriangleAlert;
    return (
        <span class="row" title={problem.message}>
            <Icon class={problem.severity} />
            <span class="clip">{problem.message}</span>
        </span>
    );
}

type Numbered<Item> = Item & { index: number };

function numbered<Item>(items: Item[]): Numbered<Item>[] {
    return items.map((item, index) => ({ ...item, index }));
}

const PROBLEM_COLUMNS: Column<Numbered<Problem>>[] = [
    {
        title: "Problem",
        width: "3fr",
        cell: (problem) => <Message problem={problem} />,
        sortBy: ({ severity }) => severity,
    },
    { title: "Place", cell: (problem) => <Place problem={problem} />, sortBy: placeOf },
];

export function Problems() {
    const [chosen, setChosen] = useState<Numbered<Problem>>();
    const { problems, lines } = report.value;

    if (lines.length === 0) {
        return (
            <Empty icon={Hammer} title="Nothing has run yet">
                Errors and warnings come here, and each leads to its line.
            </Empty>
        );
    }
    if (problems.length === 0 && !chosen) {
        return isRunning.value ? (
            <Empty>None so far.</Empty>
        ) : (
            <Empty icon={CircleCheck} title="No problems" />
        );
    }

    // The file stays open through the next run, which may have other problems at that index.
    const isListed = chosen && problems[chosen.index]?.message === chosen.message;
    return (
        <Split name="build" side="top" size={220}>
            <Table
                label="Problems"
                items={numbered(problems)}
                columns={PROBLEM_COLUMNS}
                keyOf={({ index }) => index}
                selected={isListed ? chosen.index : undefined}
                onSelect={setChosen}
                onOpen={({ path, line, column }) => path && openFile(path, line, column)}
            />
            {chosen?.path ? (
                <FileEditor path={chosen.path} line={chosen.line} column={chosen.column} />
            ) : (
                <Empty>{chosen?.message ?? "Choose a problem to mend it here."}</Empty>
            )}
        </Split>
    );
}

const TEST_COLUMNS: Column<Numbered<TestResult>>[] = [
    {
        title: "Test",
        width: "3fr",
        cell: ({ passed, name }) => (
            <span class="row">
                {passed ? (
                    <CircleCheck class="good" aria-label="Passed" />
                ) : (
                    <CircleX class="error" aria-label="Failed" />
                )}
                <span class="clip">{name}</span>
            </span>
        ),
        sortBy: ({ passed }) => Number(passed),
    },
    {
        title: "File",
        cell: ({ path }) => <a href={routeTo("text", { path })}>{path}</a>,
        sortBy: ({ path }) => path,
    },
];

export function Tests() {
    const { tests } = report.value;
    if (tests.length === 0) {
        return <Empty>No test has run. A project's tests are the files tests/*.lua.</Empty>;
    }
    return (
        <Table
            label="Tests"
            items={numbered(tests)}
            columns={TEST_COLUMNS}
            keyOf={({ index }) => index}
        />
    );
}

export function Output() {
    return (
        <VirtualList label="Output" items={report.value.lines} rowHeight={19} followEnd>
            {(text, index) => (
                <div key={index} class={`build-line mono ${readProblem(text)?.severity ?? ""}`}>
                    {text}
                </div>
            )}
        </VirtualList>
    );
}
