// The only module that names the shell parser.

export { forEachChild, parse } from "unbash";
export type {
  AndOr,
  Assignment,
  Command,
  For,
  HereDoc,
  ParameterExpansionPart,
  Redirection,
  Select,
  SyntaxNode,
  Word,
  WordPart,
} from "unbash";
