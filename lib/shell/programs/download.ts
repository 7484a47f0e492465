import { basename } from "../../base/system/paths.ts";
import { choicesOf } from "../value.ts";
import { type Options, parseOptions } from "./options.ts";
import type { Run } from "./run.ts";

const CURL = "o|output= O|remote-name output-dir= d|data|data-ascii|data-binary|json= F|form= " +
  "url data-urlencode|url-query|variable= T|upload-file= data-raw= form-string= I|head " +
  "H|header|proxy-header= X|request= u|user= A|user-agent= e|referer= b|cookie= c|cookie-jar= " +
  "w|write-out= x|proxy= m|max-time= K|config= D= E|cert= key= cacert= retry= proto=";
const WGET = "O|output-document= P|directory-prefix= o= a= T= t= U= header= post-file|body-file=";

/** What a program fetches from the network and sends to it. */
export interface Download {
  /** Whether what it fetches goes to its output. */
  prints: boolean;
  /** The files that it saves. */
  files: string[];
  /** The files that it sends. */
  uploads: string[];
}

/** Reads the arguments of `curl`, `wget` and their like. Undefined for any other program. */
export function downloadOf({ name, args }: Run): Download | undefined {
  if (["http", "https", "xh", "fetch"].includes(name) || (name === "gh" && args[0] === "api")) {
    // HTTPie attaches `@file`, `field@file` and `field=@file`.
    const items = name === "gh" ? [] : parseOptions(args, "a|auth=").operands;
    return { prints: true, files: [], uploads: captured(items, /^[^=:@]*:?=?@([^;]+)/) };
  }
  if (name !== "curl" && name !== "wget") return undefined;
  const isCurl = name === "curl";
  const options = parseOptions(args, isCurl ? CURL : WGET);
  const named = options.values(isCurl ? "o" : "O");
  const usesRemoteName = isCurl ? options.has("O") : named.length === 0;
  const folder = options.value(isCurl ? "output-dir" : "P");
  const remote = usesRemoteName
    ? options.operands.map((url) => basename(url.split(/[?#\ufdd5]/)[0]))
    : [];
  const targets = [...named, ...remote];
  const files = targets.filter((file) => file !== "-" && file !== "/dev/stdout");
  return {
    prints: targets.length === 0 || files.length < targets.length,
    files: files.map((file) => folder ? `${folder}/${file}` : file),
    uploads: isCurl ? sentByCurl(options) : options.values("post-file"),
  };
}

/** The files that `gh` sends as they are. */
export function sentByGh({ operands: [group, verb, ...rest], values }: Options): string[] {
  if (group === "api") return [...values("input"), ...captured(values("F"), /^[^=]*=@(.+)/)];
  return group === "gist" && (verb === "create" || verb === "new") ? rest : [];
}

function sentByCurl({ values }: Options): string[] {
  return [
    ...captured(values("d", "H", "w"), /^@(.+)/),
    ...captured(values("data-urlencode"), /^[^=@]*@(.+)/),
    ...captured(values("F"), /^[^=]*=[@<]([^;]+)/).flatMap((list) =>
      list.replaceAll('"', "").split(",")
    ),
    ...values("T").flatMap((files) => choicesOf(files)),
  ];
}

function captured(words: string[], pattern: RegExp): string[] {
  return words.flatMap((word) => pattern.exec(word)?.[1] ?? []);
}
