const MASK = "[masked]";

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,30}KEY-----|$)/g;
const TOKEN = /\b(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|AKIA|AIza)[\w-]{16,}/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,200}:)[^\s/@]{1,200}(?=@)/g;
const ASSIGNMENT =
  /((?:password|passwd|secret|token|api[_-]?key)\w{0,30}=)(?:"[^"\n]*"|'[^'\n]*'|\S+)/gi;

/** Hides well-known token formats, private keys, and passwords in URLs and assignments. */
export function maskSecrets(text: string): string {
  return text
    .replace(PRIVATE_KEY, MASK)
    .replace(TOKEN, MASK)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(ASSIGNMENT, `$1${MASK}`);
}
