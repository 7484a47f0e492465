// A scripted model that speaks the Anthropic Messages API on loopback.

export interface Step {
  text?: string;
  tools?: { name: string; input: object }[];
  /** Fails the request with this HTTP status. */
  error?: number;
  /** The input tokens to report. */
  tokens?: number;
}

export interface ModelRequest {
  /** main: the agent. agent: a subagent. compact: the summariser. side: titles and the like. */
  kind: "main" | "agent" | "compact" | "side";
  /** Everything in the messages that the model can read. */
  text: string;
  toolResults: string[];
  /** The definitions of the tools on offer. */
  tools: object[];
}

/** A reply, or a function that makes one from the request. */
export type Script = (Step | ((request: ModelRequest) => Step | Promise<Step>))[];

export function bash(command: string): Step {
  return { tools: [{ name: "Bash", input: { command } }] };
}

export function startAnthropicModel(script: Script = [], agentScript: Script = []) {
  const queues = { main: [...script], agent: [...agentScript], compact: [], side: [] };
  const requests: ModelRequest[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    if (new URL(http.url).pathname !== "/v1/messages") return Response.json({}, { status: 404 });
    const body = await http.json();
    const request = readRequest(body, http.headers);
    requests.push(request);
    const text = request.kind === "compact" ? "<summary>Scripted summary.</summary>" : "Done.";
    const next = queues[request.kind].shift() ?? { text };
    const step = typeof next === "function" ? await next(request) : next;
    if (step.error) {
      const error = { type: "api_error", message: "scripted failure" };
      return Response.json({ type: "error", error }, { status: step.error });
    }
    const stream = eventsOf(step, body.model)
      .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    return new Response(stream.join(""), { headers: { "content-type": "text/event-stream" } });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    requests,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

function blocksOf(content) {
  return typeof content === "string" ? [{ type: "text", text: content }] : content ?? [];
}

function textOf(block): string {
  if (block.type === "tool_result") return blocksOf(block.content).map(textOf).join("\n");
  return block.text ?? JSON.stringify(block);
}

function readRequest(body, headers: Headers): ModelRequest {
  const blocks = body.messages.flatMap((message) => blocksOf(message.content));
  const lastUser = body.messages.findLast((message) => message.role === "user");
  let kind: ModelRequest["kind"] = headers.has("x-claude-code-agent-id") ? "agent" : "main";
  if (!body.tools?.length) kind = "side";
  if (blocksOf(lastUser.content).at(-1).text?.includes("<summary> block")) kind = "compact";
  const toolResults = blocks.filter((block) => block.type === "tool_result").map(textOf);
  return { kind, text: blocks.map(textOf).join("\n"), toolResults, tools: body.tools ?? [] };
}

function eventsOf({ text, tools = [], tokens = 100 }: Step, model: string) {
  const newId = () => crypto.randomUUID().replaceAll("-", "");
  const blocks = [
    ...text === undefined ? [] : [[{ type: "text", text: "" }, { type: "text_delta", text }]],
    ...tools.map(({ name, input }) => [
      { type: "tool_use", id: `toolu_${newId()}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]),
  ];
  const usage = { input_tokens: tokens, output_tokens: 10 };
  const message = {
    id: `msg_${newId()}`,
    type: "message",
    role: "assistant",
    model,
    content: [],
    usage,
  };
  return [
    { type: "message_start", message },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      usage,
      delta: { stop_reason: tools.length ? "tool_use" : "end_turn" },
    },
    { type: "message_stop" },
  ];
}
