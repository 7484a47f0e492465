import { type Node, parseTree } from "jsonc-parser";

/** The keys and indexes that lead to a value. */
export type JsonPath = (string | number)[];

/** The node at a path. Of two equal keys the last counts, as it does for every host. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, key) =>
      typeof key === "number"
        ? node?.children?.[key]
        : node?.children?.findLast((child) => child.children?.[0].value === key)?.children?.[1],
    parseTree(text),
  );
}
