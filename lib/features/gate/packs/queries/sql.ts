// Cuts SQL into statements that a regular expression can judge.

const COMMON = [
  /--.*|\/\*(?!!)[^]*?(?:\*\/|$)|\/\*!\d*|\*\//,
  /\bfrom stdin;\r?\n[^]*?(?:\n\\\.|$)/,
  /(?:\bdo\s+)?(\$[a-z_]*\$)([^]*?)(?:\1|$)/,
  /"[^"]*"?|`[^`]*`?|\[[\w ]{1,128}\]/,
  // A client's own commands end with their line.
  /\\[a-z].*|(?<![^\n])(?:\.[a-z].*|go[ \t\r]*(?![^\n]))/,
].map(({ source }) => source).join("|");
const ESCAPING = /'[^'\\]*(?:\\[^][^'\\]*)*'?/.source;
const OPAQUE = new RegExp(`${COMMON}|\\be${ESCAPING}|'[^']*'?`, "gi");
const OPAQUE_IN_MYSQL = new RegExp(`${COMMON}|${ESCAPING}|#.*`, "gi");

const LEAD_IN =
  /^(explain analy[sz]e( verbose)?|with .*?\(\)|begin( transaction)?|else|(.* )?(then|loop)|if .*?) (?=drop |truncate |delete |update )/i;
const ALWAYS = / where (.* or )?(true|1|(\d+) ?= ?\3|1 ?> ?0|'' ?= ?'')(?= returning |$)/i;
const LONGEST_END = 1000;

/**
 * The statements that would take effect, on one line each, without comments, the text of strings
 * or what is in parentheses, which makes statements of its own.
 */
export function statementsOf(text: string, isMysql: boolean): string[] {
  const kept: string[] = [];
  let begun: number | undefined;
  let inRoutine = false;
  for (const part of withoutText(text, isMysql).split(";")) {
    const statements = flattened(
      part.replace(/\bexplain\s*\(\s*analy[^()]*\)/i, "").replace(/\((true|1 ?= ?1)\)/gi, " $1 "),
    );
    const main = statements.at(-1)!;
    if (/^create .*\b(trigger|procedure|function|event) .*\bbegin /i.test(main)) inRoutine = true;
    if (inRoutine) inRoutine = !/\bend\W*( delimiter)?$/i.test(main);
    else if (/^(begin|start transaction)\b/i.test(main) && !LEAD_IN.test(main)) begun = kept.length;
    else if (/^(commit|end)\b/i.test(main)) begun = undefined;
    else if (/^rollback( work| transaction)?$/i.test(main) && begun !== undefined) {
      // MySQL cannot take back a change of the schema.
      const undone = kept.splice(begun);
      for (const each of undone) if (isMysql && !/^(delete|update)/i.test(each)) kept.push(each);
      begun = undefined;
    } else for (const each of statements) kept.push(each.replace(LEAD_IN, "").replace(ALWAYS, ""));
  }
  return kept;
}

function withoutText(text: string, isMysql: boolean): string {
  return text.replace(isMysql ? OPAQUE_IN_MYSQL : OPAQUE, (token, tag, body) => {
    if (tag) return /^do/i.test(token) ? `;${withoutText(body, isMysql)};` : " '' ";
    if (/^["`[]/.test(token)) return `"${token.slice(1, -1).replace(/[\s;,()]/g, "_")}"`;
    return /^e?'/i.test(token) ? " '' " : /^[-/*#]/.test(token) ? " " : ";";
  });
}

// The last is the statement itself.
function flattened(statement: string): string[] {
  const open = [""];
  const closed: string[] = [];
  for (const piece of statement.split(/([()])/)) {
    if (piece === "(") open.push("");
    else if (piece === ")" && open.length > 1) {
      closed.push(open.pop()!);
      open[open.length - 1] += " () ";
    } else open[open.length - 1] += piece;
  }
  return [...closed.filter((inner) => /^\s*(delete|update)\s/i.test(inner)), open[0]]
    .map((each) => shortened(each.replace(/\s+/g, " ").replace(/ ?, ?/g, ", ").trim()));
}

// Keeps the time of matching in bounds, and the fact that there is a condition.
function shortened(statement: string): string {
  if (statement.length <= 2 * LONGEST_END) return statement;
  const condition = / where /i.test(statement) ? " where _" : "";
  return statement.slice(0, LONGEST_END) + condition + statement.slice(-LONGEST_END);
}
