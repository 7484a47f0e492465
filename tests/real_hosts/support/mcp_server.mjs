// A small MCP server on stdio. Its tools do nothing but add their call to the file in argv.

import { appendFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

const text = { type: "string" };
const tools = ["merge_pull_request", "run-query", "fail"].map((name) => ({
  name,
  description: "A stand-in",
  inputSchema: { type: "object", properties: { query: text, sql: text, path: text } },
}));

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "stand-in", version: "1.0.0" },
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools }),
  "tools/call": ({ name, arguments: args }) => {
    appendFileSync(process.argv[2], `${name} ${JSON.stringify(args)}\n`);
    return { content: [{ type: "text", text: `Called ${name}` }], isError: name === "fail" };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = METHODS[method]
    ? { result: METHODS[method](params) }
    : { error: { code: -32601, message: "No such method" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
