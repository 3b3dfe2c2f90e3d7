// A catalogue's Plural-Forms: what a new one starts with, and which numbers take each form.

const ENDS_IN_1 = "n % 10 == 1 && n % 100 != 11";
const ENDS_IN_2_TO_4 = "n % 10 >= 2 && n % 10 <= 4 && n % 100 / 10 != 1";

const RULES: [languages: string, count: number, rule: string][] = [
    ["id ja ko ms th vi zh", 1, "0"],
    ["bn fa fr hi pt_BR", 2, "n > 1"],
    ["is", 2, `!(${ENDS_IN_1})`],
    ["cs sk", 3, "n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2"],
    ["pl", 3, `n == 1 ? 0 : ${ENDS_IN_2_TO_4} ? 1 : 2`],
    ["be hr ru sr uk", 3, `${ENDS_IN_1} ? 0 : ${ENDS_IN_2_TO_4} ? 1 : 2`],
    ["lt", 3, `${ENDS_IN_1} ? 0 : n % 10 >= 2 && n % 100 / 10 != 1 ? 1 : 2`],
    ["lv", 3, `${ENDS_IN_1} ? 0 : n % 10 != 0 && n % 100 / 10 != 1 ? 1 : 2`],
    ["ro", 3, "n == 1 ? 0 : n == 0 || n % 100 >= 1 && n % 100 <= 19 ? 1 : 2"],
    ["he", 3, "n == 1 ? 0 : n == 2 ? 1 : 2"],
    ["sl", 4, "n % 100 == 1 ? 0 : n % 100 == 2 ? 1 : n % 100 == 3 || n % 100 == 4 ? 2 : 3"],
    ["ga", 5, "n == 1 ? 0 : n == 2 ? 1 : n >= 3 && n <= 6 ? 2 : n >= 7 && n <= 10 ? 3 : 4"],
    ["ar", 6, "n < 3 ? n : n % 100 < 3 ? 5 : n % 100 < 11 ? 3 : 4"],
    ["cy", 6, "n < 4 ? n : n == 6 ? 4 : 5"],
];

/** English's, for a language that is not listed. */
export function pluralFormsOf(language: string): string {
    const find = (code?: string) => RULES.find(([codes]) => codes.split(" ").includes(code ?? ""));
    const [, count, rule] = find(language) ?? find(language.split("_")[0]) ?? ["", 2, "n != 1"];
    return `nplurals=${count}; plural=${rule};`;
}

// From the one that binds least.
const OPERATORS: Record<string, (a: number, b: number) => number | boolean>[] = [
    { "||": (a, b) => a !== 0 || b !== 0 },
    { "&&": (a, b) => a !== 0 && b !== 0 },
    { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
    { "<": (a, b) => a < b, ">": (a, b) => a > b, "<=": (a, b) => a <= b, ">=": (a, b) => a >= b },
    { "+": (a, b) => a + b, "-": (a, b) => a - b },
    { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];

const LONGEST_RULE = 1000;
const MOST_FORMS = 10;

/** Works out a rule, which is an expression of C. One that is broken gives some number, or NaN. */
export function formOf(rule: string, n: number): number {
    const tokens: string[] = rule.slice(0, LONGEST_RULE).match(/\d+|[<>=!]=|&&|\|\||\S/g) ?? [];

    function operand(): number {
        const token = tokens.shift();
        if (token === "(") {
            const value = choice();
            tokens.shift();
            return value;
        }
        return token === "!" ? Number(operand() === 0) : token === "n" ? n : Number(token);
    }

    function binary(level: number): number {
        const operators = OPERATORS[level];
        if (!operators) {
            return operand();
        }

        let value = binary(level + 1);
        for (let apply; (apply = operators[tokens[0] ?? ""]);) {
            tokens.shift();
            value = Number(apply(value, binary(level + 1)));
        }
        return value;
    }

    function choice(): number {
        const condition = binary(0);
        if (tokens[0] !== "?") {
            return condition;
        }

        tokens.shift();
        const ifTrue = choice();
        tokens.shift();
        const ifFalse = choice();
        return condition === 0 ? ifFalse : ifTrue;
    }

    return choice();
}

/** For each form, the first numbers that take it, as "2, 3, 4, 22…". */
export function examplesOf(pluralForms: string | undefined): string[] {
    const [, count = "2", rule = "n != 1"] =
        /nplurals\s*=\s*(\d+).*?plural\s*=([^;]*)/.exec(pluralForms ?? "") ?? [];
    const examples = Array.from(
        { length: Math.min(Number(count), MOST_FORMS) },
        (): number[] => [],
    );
    for (let n = 0; n < 200; n++) {
        examples[formOf(rule, n)]?.push(n);
    }
    return examples.map(
        (numbers) => numbers.slice(0, 4).join(", ") + (numbers.length > 4 ? "…" : ""),
    );
}
