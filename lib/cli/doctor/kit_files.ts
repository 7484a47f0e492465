import { readText, statOf } from "../../base/system/files.ts";
import { git } from "../../core/project/git.ts";
import { CLI_FILE, SCRIPTS_FOLDER } from "../../core/project/layout.ts";
import { checksum, type Manifest } from "../../install/manifest.ts";
import { toolsToTell } from "../../install/repo_tools.ts";
import { fault, type Finding, REINSTALL, warning } from "./finding.ts";

/** The kit's files that are missing or are not as they were installed. */
export function checkKitFiles(root: string, { files }: Manifest): Finding[] {
  const findings = Object.entries(files).flatMap(([path, sum]) => {
    const name = `${SCRIPTS_FOLDER}/${path}`;
    if (!statOf(`${root}/${name}`)?.isFile) {
      return fault("script-missing", `${name} is missing.`, REINSTALL);
    }
    // Source is there to be edited.
    if (path.endsWith(".ts") || checksum(readText(`${root}/${name}`)!) === sum) return [];
    return fault("script-altered", `${name} was altered after the install.`, REINSTALL);
  });
  const mode = statOf(`${root}/${CLI_FILE}`)?.mode;
  if (Deno.build.os !== "windows" && mode && (mode & 0o100) === 0) {
    const message = `${CLI_FILE} is not executable, so the commands in reminders fail.`;
    findings.push(fault("script-altered", message, `Run: chmod +x ${CLI_FILE}`));
  }
  return [
    ...findings,
    ...toolsToTell(root).map(({ message, fix }) => warning("repo-tools", message, fix)),
  ];
}

/** Whether git would give teammates the entries of a settings file without their scripts. */
export async function checkIgnored(
  root: string,
  settingsFile: string,
  scripts: string[],
): Promise<Finding[]> {
  const ignored = (await git(root, "check-ignore", "--", settingsFile, ...scripts))?.trim().split(
    "\n",
  );
  if (!ignored || ignored.includes(settingsFile)) return [];
  const message = `Git ignores ${ignored[0]} but not ${settingsFile}, so in a teammate's clone ` +
    "that hook is off.";
  return [warning("ignored", message, `See the rule with: git check-ignore -v ${ignored[0]}`)];
}
