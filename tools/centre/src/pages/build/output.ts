// Reads what `cirrate build` and `cirrate test` print.

export interface Problem {
    severity: "error" | "warning";
    message: string;
    path?: string;
    line?: number;
    column?: number;
}

export interface TestResult {
    passed: boolean;
    path: string;
    name: string;
}

const PROBLEM = /^(?:(.+?)(?::(\d+)(?::(\d+))?)?(?:: byte \d+)?: )?(error|warning): (.*)$/;
const TEST = /^(ok {2}|FAIL) (.+?\.lua)(?:: (.*))?$/;

export function readProblem(text: string): Problem | undefined {
    const [, path, line, column, severity, message] = PROBLEM.exec(text) ?? [];
    if (message === undefined) {
        return undefined;
    }

    return {
        severity: severity === "error" ? "error" : "warning",
        message,
        path: path === "cirrate" ? undefined : path?.replace(/^\.\//, ""),
        line: Number(line) || undefined,
        column: Number(column) || undefined,
    };
}

export function readTestResult(text: string): TestResult | undefined {
    const [, verdict, path, name = ""] = TEST.exec(text) ?? [];
    return path === undefined ? undefined : { passed: verdict !== "FAIL", path, name };
}

export function placeOf({ path = "", line }: Problem): string {
    return line ? `${path}:${line}` : path;
}
