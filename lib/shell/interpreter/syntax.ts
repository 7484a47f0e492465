// The only module that names the shell parser.

export { forEachChild, parse } from "unbash";
export type {
  AndOr,
  Assignment,
  Case,
  Command,
  For,
  HereDoc,
  ParameterExpansionPart,
  Redirection,
  Select,
  Statement,
  SyntaxNode,
  TestExpression,
  While,
  Word,
  WordPart,
} from "unbash";
