import { lazy } from "../lazy.ts";

/** The full shell parser. */
export const parser = lazy(() => import("./syntax.ts"));
