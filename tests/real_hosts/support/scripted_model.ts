// A scripted model on loopback, for the hosts that do not speak the Anthropic API.

export interface Step {
  text?: string;
  tool?: string;
  /** A string is the input of a free-form tool. */
  args?: object | string;
  namespace?: string;
  /** Fails the request with this HTTP status. */
  error?: number;
  /** The input tokens to report. */
  tokens?: number;
}

export interface Request {
  /** Everything in the messages that the model can read. */
  text: string;
  toolResults: string[];
  /** The definitions of the tools on offer, in the API's own form. */
  tools: object[];
}

/** Each request that offers tools takes the next step. */
export type Script = (Step | ((request: Request) => Step | Promise<Step>))[];

/** A model API. */
export interface Wire {
  offersTools(body): boolean;
  messages(body): { text: string; isResult?: boolean }[];
  events(step: Step, id: string, tokens: number): unknown[];
}

const SUMMARY = "<state_snapshot>Scripted summary.</state_snapshot>";

export function startModel(wire: Wire, script: Script = []) {
  const steps = [...script];
  const requests: Request[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    if (http.method !== "POST") return Response.json({}, { status: 404 });
    const body = await http.json();
    if (http.url.includes(":countTokens")) return Response.json({ totalTokens: 100 });
    let step: Step = { text: SUMMARY };
    if (wire.offersTools(body)) {
      const messages = wire.messages(body);
      const request = {
        text: messages.map(({ text }) => text).join("\n"),
        toolResults: messages.filter(({ isResult }) => isResult).map(({ text }) => text),
        tools: [body, ...body.input ?? []].flatMap((part) => part.tools ?? []),
      };
      requests.push(request);
      const next = steps.shift() ?? { text: "Done." };
      step = typeof next === "function" ? await next(request) : next;
    }
    if (step.error) {
      const error = { code: step.error, message: "scripted failure" };
      return Response.json({ error }, { status: step.error });
    }
    const events = wire.events(step, crypto.randomUUID(), step.tokens ?? 100);
    if (http.url.includes(":generateContent")) return Response.json(events[0]);
    const lines = events.map((event) =>
      `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`
    );
    return new Response(lines.join(""), { headers: { "content-type": "text/event-stream" } });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    requests,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

export function textOf(content): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : content ?? "";
}
