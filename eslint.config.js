import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Plotly: "readonly" } },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      // Users' text stays text.
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP],
    },
  },
  {
    // What the table's page loads must run in Safari 14 and Chrome 90. Its own jsconfig.json holds the library to that.
    files: ["pages/web/{table,seat,recorder,shared}/*.js"],
    languageOptions: { ecmaVersion: 2021 },
    rules: {
      "no-restricted-globals": ["error", "structuredClone", "BroadcastChannel", "requestIdleCallback", "AbortSignal", "WeakRef"],
      "no-restricted-properties": [
        "error",
        ...MARKUP,
        ...["findLast", "findLastIndex", "with", "toSorted", "toReversed", "randomUUID", "requestSubmit", "showModal", "clipboard"].map((property) => ({ property })),
      ],
      "no-restricted-syntax": ["error", "CallExpression[callee.property.name='at']", "Literal[regex.pattern=/\\(\\?<[=!]/]"],
    },
  },
];
