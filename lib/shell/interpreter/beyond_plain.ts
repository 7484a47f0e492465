// What a plain line does without. Take values from it only through `parser()`.

export { expandBraces } from "./braces.ts";
export { walkCompound } from "./compound.ts";
export { hereDocText, substitute } from "./substitutions.ts";
export { parse } from "./syntax.ts";
