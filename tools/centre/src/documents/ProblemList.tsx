// A document's errors and warnings, each leading to its place. It takes no room when there are none.

import { CircleAlert, TriangleAlert } from "lucide-preact";
import { openFile } from "../shell/route";
import type { Document } from "./document";
import "./documents.css";
import type { Problem } from "./problems";

interface ProblemListProps {
    document: Document;
    /** By default, a click opens the text at the problem's line. */
    onChoose?: (problem: Problem) => void;
}

export function showInText({ path, line, column }: Problem): void {
    openFile(path, line || 1, column);
}

export function ProblemList({ document, onChoose = showInText }: ProblemListProps) {
    const problems = document.problems.value;
    if (problems.length === 0) {
        return null;
    }

    return (
        <div class="problem-list" role="list" aria-label="Problems">
            {problems.map((problem) => (
                <button type="button" role="listitem" onClick={() => onChoose(problem)}>
                    {problem.severity === "error" ? (
                        <CircleAlert class="error" />
                    ) : (
                        <TriangleAlert class="warning" />
                    )}
                    <span class="fill">{problem.message}</span>
                    <span class="faint">
                        {problem.path}
                        {problem.line > 0 && `:${problem.line}`}
                    </span>
                </button>
            ))}
        </div>
    );
}
