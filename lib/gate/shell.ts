import { forEachChild, parse, type SyntaxNode } from "unbash";

/** The simple commands of a command line, nested ones included, and its syntax errors. */
export function parseCommands(line: string): { commands: string[][]; errors: string[] } {
  const commands: string[][] = [];
  const errors: string[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Script") errors.push(...(node.errors ?? []).map(({ message }) => message));
    if (node.type === "Command" && node.name) {
      const args = node.args.map((arg) => arg.type === "Word" ? arg.value : arg.text);
      commands.push([node.name.value, ...args]);
    }
    forEachChild(node, visit);
  };
  visit(parse(line));
  return { commands, errors };
}
