import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
    js.configs.recommended,
    {
        rules: {
            "no-undef": "off", // tsc knows the browser's names, and checks them
            eqeqeq: "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-eval": "error",
            // A program's text must never be parsed as markup.
            "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
        },
    },
    ...typescript.configs.strictTypeChecked.map((part) => ({ ...part, files: ["editors/**/*.ts"] })),
    { files: ["editors/**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
