import type { Tool } from "../pack.ts";

const WITH_VOLUMES = "removes volumes too, with the databases and files in them. Leave out the " +
  "option for volumes to keep them.";

/** Container engines. Containers and images can be made again; volumes cannot. */
export const TOOLS: Tool[] = [{
  programs: "docker podman nerdctl finch",
  options: "H= c= p=",
  rows: [{
    when: "volume rm|remove|prune",
    text: "removes volumes, with the databases and files in them. Copy their contents out first.",
  }, {
    when: [
      "compose down|rm -v|--volumes|--volume",
      "system prune --volumes",
      "rm -v|--volumes",
      "container rm|remove -v|--volumes",
    ],
    text: WITH_VOLUMES,
  }, {
    when: ["system reset", "machine rm|reset"],
    text: "removes all of the engine's storage, volumes included.",
  }],
}, {
  programs: "docker-compose podman-compose sail",
  options: "p=",
  rows: [{ when: "down|rm -v|--volumes|--volume", text: WITH_VOLUMES }],
}, {
  programs: "colima",
  rows: [{ when: "delete", text: "deletes the machine that holds the volumes. `stop` keeps it." }],
}];
