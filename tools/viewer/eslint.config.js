import js from "@eslint/js";
import globals from "globals";

const parsesHtml = "Names from a profile must stay text: build elements, and set textContent.";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: parsesHtml,
        })),
      ],
    },
  },
  { files: ["src/test/**"], languageOptions: { globals: globals.node } },
];
