import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Names and log lines come from content, so nothing may parse text as HTML.
const HTML_SINKS = "innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML|srcdoc";

export default typescript.config(
    js.configs.recommended,
    { rules: { curly: "error", eqeqeq: "error", "no-eval": "error" } },
    {
        // Tests hand functions to the browser to run.
        files: ["**/*.js"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
    {
        files: ["**/*.{ts,tsx}"],
        extends: [typescript.configs.recommendedTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "no-restricted-syntax": [
                "error",
                {
                    selector: `:matches(Identifier, JSXIdentifier)[name=/^(${HTML_SINKS})$/]`,
                    message: "Show text as text: make elements, not HTML.",
                },
            ],
        },
    },
);
