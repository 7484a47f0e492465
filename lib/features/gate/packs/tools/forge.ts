import type { Tool } from "../pack.ts";

const MERGES = "merges into a shared branch, where others and any deployment get it at once. " +
  "Leave the request open for the user to merge.";
const PUBLISHES = "publishes a package, and a version that is out cannot be replaced. Try a dry " +
  "run, or only build it.";
const WITHDRAWS = "withdraws a published version or its owner, which can break those who depend " +
  "on it. Publish a fixed version instead.";
const LOCAL_REGISTRY = "--registry=*//localhost*|*//127.0.0.1*";

/** Code hosts and package registries. */
export const TOOLS: Tool[] = [{
  programs: "gh glab",
  options: "R= X= H= f= F= t= b= q=",
  harmless: "alias|cache|extension|ext|config|search",
  rows: [{
    when: "repo|project delete",
    text: "deletes a repository or project, with its issues and requests. Archive it instead.",
  }, {
    when: "secret|variable|var delete|remove|rm",
    text: "deletes a secret or variable, whose value may be kept nowhere else.",
  }, {
    when: ["* delete|delete-asset|del", "repo deploy-key delete"],
    unless: "api",
    text: "deletes something that others see on the forge, which keeps no copy.",
  }, {
    when: [
      "pr|mr merge|accept",
      "api */merge -X|--method=put",
      "api graphql -f|-F=*mutation*mergepullrequest*",
    ],
    unless: "--disable-auto",
    text: MERGES,
  }, {
    when: ["api -X|--method=delete", "api graphql -f|-F=*mutation*delete*"],
    unless: ["--hostname=localhost*", "api *//localhost*|*//127.0.0.1*"],
    text: "deletes something through the forge's API. Check the address with a GET first.",
  }],
}, {
  programs: "npm pnpm yarn bun deno jsr lerna changeset @changesets/cli vsce @vscode/vsce",
  harmless: LOCAL_REGISTRY,
  rows: [
    {
      when: ["publish", "npm publish", "workspace * ** publish", "workspaces ** publish"],
      unless: "** run|add|remove",
      text: PUBLISHES,
    },
    { when: ["unpublish|deprecate", "owner rm|remove"], text: WITHDRAWS },
  ],
}, {
  programs: "semantic-release",
  rows: [{ when: "$", unless: "-d|-v|--version|--noop", text: PUBLISHES }],
}, {
  programs: "cargo",
  options: "p= Z=",
  rows: [
    {
      when: ["publish", "+*|workspaces|ws publish", "release -x|--execute"],
      unless: "-n",
      text: PUBLISHES,
    },
    { when: ["yank", "+* yank", "owner -r|--remove"], unless: "--undo", text: WITHDRAWS },
  ],
}, {
  programs: "twine poetry uv hatch flit pdm",
  rows: [{ when: "upload|publish", text: PUBLISHES }],
}, {
  programs: "gem dotnet nuget pod",
  rows: [
    { when: ["push", "nuget|trunk push"], text: PUBLISHES },
    { when: ["yank|delete", "nuget|trunk delete"], text: WITHDRAWS },
  ],
}, {
  programs: "mvn mvnw gradle gradlew",
  oneDash: true,
  rows: [{
    when: "** deploy|release:perform|publish|*:publish|publishplugins|publish*central*",
    unless: "-m",
    text: PUBLISHES,
  }],
}, {
  programs: "mix dart flutter",
  rows: [{ when: ["hex.publish", "pub publish"], unless: "-n", text: PUBLISHES }],
}];
