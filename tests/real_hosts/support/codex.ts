import { type Host, patchOf } from "./host.ts";
import { textOf, type Wire } from "./scripted_model.ts";

/** OpenAI's Responses API. */
export const responses: Wire = {
  offersTools: (body) => body.tools?.length > 0 || body.input.some((item) => item.tools?.length),
  messages: (body) =>
    body.input.map((item) => ({
      text: textOf(item.output ?? item.content),
      isResult: item.type?.endsWith("_call_output"),
    })),
  events({ text, tool: name, args, namespace }, id, tokens) {
    const call = typeof args === "string"
      ? { type: "custom_tool_call", input: args }
      : { type: "function_call", arguments: JSON.stringify(args) };
    const item = name
      ? { ...call, name, namespace, call_id: id }
      : { type: "message", role: "assistant", id, content: [{ type: "output_text", text }] };
    const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

export function codexConfig(url: string, model = "gpt-5.5") {
  return `model = "${model}"
model_provider = "scripted"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false }
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0
`;
}

export const codex: Host = {
  name: "codex",
  wire: responses,
  prepare(repo, url, { prompt = "Hello", resume, model, args = [] }) {
    repo.write(`${repo.home}/.codex/config.toml`, codexConfig(url, model));
    return {
      args: [
        ...[
          "exec",
          "--sandbox",
          "danger-full-access",
          "--trust",
          "--dangerously-bypass-hook-trust",
        ],
        ...[...args, ...resume ? ["resume", "--last"] : [], prompt],
      ],
      env: { SCRIPTED_API_KEY: "dummy" },
    };
  },
  shell: (cmd, workdir) => ({ tool: "exec_command", args: { cmd, workdir } }),
  read: (path) => ({ tool: "view_image", args: { path } }),
  write: (path, text) => ({
    tool: "apply_patch",
    args: patchOf(`*** Add File: ${path}`, `+${text}`),
  }),
};
