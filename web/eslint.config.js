import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "package/lib/wasm", "package/lib/results.ts", "viewers/venv"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["*.js", "{bench,package,test,viewers}/**/*.js"], languageOptions: { globals: globals.node } },
  {
    // Text from a file must stay text.
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
