import type { Host } from "./host.ts";
import type { Wire } from "./scripted_model.ts";

const generateContent: Wire = {
  offersTools: (body) => body.tools?.some((tool) => tool.functionDeclarations?.length),
  messages: (body) =>
    body.contents.flatMap(({ parts }) => parts).map(({ text = "", functionResponse: result }) =>
      result ? { text: Object.values(result.response).join("\n"), isResult: true } : { text }
    ),
  events: ({ text, tool: name, args }, _id, tokens) => [{
    candidates: [{
      content: { role: "model", parts: [name ? { functionCall: { name, args } } : { text }] },
      finishReason: "STOP",
    }],
    usageMetadata: {
      promptTokenCount: tokens,
      candidatesTokenCount: 1,
      totalTokenCount: tokens + 1,
    },
  }],
};

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};

export const gemini: Host = {
  name: "gemini",
  wire: generateContent,
  prepare(repo, url, { prompt = "Hello", resume, model = "gemini-2.5-pro", args = [] }) {
    repo.write(`${repo.home}/.gemini/settings.json`, JSON.stringify(SETTINGS));
    return {
      args: [
        ...["--model", model, "--approval-mode", "yolo", ...args],
        ...[...resume ? ["--resume", "latest"] : [], "--prompt", prompt],
      ],
      env: {
        GEMINI_API_KEY: "dummy",
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
    };
  },
  shell: (command, dir_path) => ({ tool: "run_shell_command", args: { command, dir_path } }),
  read: (file_path) => ({ tool: "read_file", args: { file_path } }),
  write: (file_path, content) => ({ tool: "write_file", args: { file_path, content } }),
};
