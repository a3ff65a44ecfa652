// The pages' scripts are served as they are, so each must keep to what its oldest browser has.
const js = require("@eslint/js");
const compat = require("eslint-plugin-compat");
const globals = require("globals");

const BOARD = ["page", "following", "changes", "patching"].map((name) => `templates/live/${name}.js`);
// The plugin knows an API only by its object, and cannot tell what kind of thing a method is called on.
const methods = (browser, ...names) => names.map((property) => ({ property, message: `${browser} lacks it.` }));
const NOT_IN_SAFARI = methods("Safari 15.4", "checkVisibility", "findLastIndex", "toSorted", "toReversed", "toSpliced", "requestSubmit", "timeout", "inert");
const NOT_IN_CHROMIUM = methods("Chromium 79", "replaceChildren", "replaceAll", "at", "findLast", "getAnimations");

const floor = (files, ecmaVersion, browsers, lacking, sourceType = "module") => ({
  files,
  plugins: { compat },
  languageOptions: { ecmaVersion, sourceType, globals: globals.browser },
  settings: { targets: browsers, browsers, lintAllEsApis: true },
  rules: {
    ...js.configs.recommended.rules,
    "compat/compat": "error",
    "no-restricted-properties": ["error", ...lacking],
  },
});

module.exports = [
  floor(["templates/live/*.js"], 2021, ["safari 15.4", "ios_saf 15.4"], NOT_IN_SAFARI),
  floor(BOARD, 2019, ["safari 15.4", "chrome 79"], [...NOT_IN_SAFARI, ...NOT_IN_CHROMIUM]),
  floor(["templates/live/notice.js"], 5, ["chrome 49"], [], "script"),
];
