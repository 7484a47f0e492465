import { listFolder } from "../../base/system/files.ts";
import { readUserText } from "../../base/system/user_text.ts";

/** The notices of the packages that the builds embed, within the scripts folder. */
export const LICENSES_FILE = "LICENSES.txt";

/** The licence of each package, read from its folder. `packages` maps "name/version" to that. */
export function licensesText(packages: Map<string, string>): string {
  const notices = [...packages.keys()].sort().map((id) => {
    const folder = packages.get(id)!;
    const file = listFolder(folder).find(({ name }) => /^(licen[cs]e|copying)\b/i.test(name));
    if (!file) throw new Error(`The package ${id} has no licence file`);
    const text = readUserText(`${folder}/${file.name}`)!.trim();
    return `===== ${id.replace(/\/(?=[^/]+$)/, " ")} =====\n\n${text}\n`;
  });
  return ["The builds in this folder are hooktalk (MIT) and embed these packages.\n", ...notices]
    .join("\n");
}
