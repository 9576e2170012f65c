import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// Each folder of scripts has a tsconfig.json that extends tsconfig.base.json, and is linted with its types.
export default defineConfig(
  { ignores: ["eslint.config.js", "vscode/dist"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // tsc knows each folder's globals.
      "no-undef": "off",
      eqeqeq: "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  // A page's scripts cannot be modules, so they share one scope.
  { files: ["browser/*.js"], languageOptions: { sourceType: "script" } },
);
