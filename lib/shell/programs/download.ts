import { basename } from "../../base/system/paths.ts";
import { parseOptions } from "./options.ts";
import type { Run } from "./run.ts";

const CURL =
  "o|output= O|remote-name output-dir= d|data|data-binary|data-urlencode|json= F|form= " +
  "T|upload-file= data-raw= H|header= I|head X|request= u|user= A|user-agent= e|referer= b|cookie= " +
  "c|cookie-jar= w|write-out= x|proxy= m|max-time= K|config= D= E|cert= key= cacert= retry= proto=";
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
    return { prints: true, files: [], uploads: [] };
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
  const attached = options.values("d", "F").flatMap((value) =>
    /^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(value)?.[1] ?? []
  );
  return {
    prints: targets.length === 0 || files.length < targets.length,
    files: files.map((file) => folder ? `${folder}/${file}` : file),
    uploads: isCurl ? [...attached, ...options.values("T")] : options.values("post-file"),
  };
}
