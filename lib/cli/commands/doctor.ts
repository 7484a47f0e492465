import { type Command, JSON_OPTION } from "../../base/system/command.ts";
import { columns, print, printJson } from "../../base/system/terminal.ts";
import { describeDuration } from "../../base/text/duration.ts";
import { count } from "../../base/text/plain.ts";
import { currentProject } from "../current_project.ts";
import { diagnose, type Diagnosis, type HostState } from "../doctor/diagnose.ts";

function printHost({ label, settingsFile, trustStep, hooks }: HostState): void {
  print(`\n${label} (${settingsFile})`);
  const rows = hooks.map(({ event, script, ok, lastFired }) => [
    `  ${ok ? "ok" : "FAILED"}`,
    event,
    script.replace(/^\.claude\/hooks\//, ""),
    lastFired
      ? `event last fired ${describeDuration(Date.now() - Date.parse(lastFired))} ago`
      : "event not seen yet",
  ]);
  for (const line of columns(rows)) print(line);
  print(`  ${trustStep}`);
}

// One line for each check or section.
function configText(config: Record<string, unknown>): string {
  const flat = (value: unknown) => JSON.stringify(value, null, 1).replace(/\n */g, " ");
  const sections = Object.entries(config).map(([name, value]) =>
    Array.isArray(value)
      ? `  "${name}": [\n${value.map((entry) => `    ${flat(entry)}`).join(",\n")}\n  ]`
      : `  "${name}": ${flat(value)}`
  );
  return `{\n${sections.join(",\n")}\n}`;
}

function printDiagnosis({ kit, deno, hosts, findings, suggestions }: Diagnosis): void {
  print(`hooktalk ${kit ?? "is not installed"}, Deno ${deno ?? "not found"}`);
  hosts.forEach(printHost);
  for (const { level, message, fix } of findings) {
    print(`\n${level === "fault" ? "FAULT" : "Warning"}: ${message}\n  Fix: ${fix}`);
  }
  for (const { message, config } of suggestions) {
    print(`\nTip: ${message}\n${configText(config).replace(/^/gm, "  ")}`);
  }
  const faults = findings.filter(({ level }) => level === "fault").length;
  print(`\n${count(faults, "fault")}, ${count(findings.length - faults, "warning")}.`);
}

/** Checks an install. */
export const doctorCommand: Command = {
  name: "doctor",
  summary: "Run each installed hook as its host would, and give a fix for each fault.",
  options: JSON_OPTION,
  async run(args) {
    const diagnosis = await diagnose(currentProject());
    if (args.flag("json")) printJson(diagnosis);
    else printDiagnosis(diagnosis);
    return diagnosis.ok ? 0 : 1;
  },
};
