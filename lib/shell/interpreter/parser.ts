import { lazy } from "../lazy.ts";

/** The full shell parser, with the code that follows what only it can find. */
export const parser = lazy(() => import("./beyond_plain.ts"));
