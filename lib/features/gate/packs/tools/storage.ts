import type { Tool } from "../pack.ts";

const MIRRORS = "deletes the files at the destination that the source lacks, outside the " +
  "project. Copy without deleting, or start with a dry run.";
const PURGES = "deletes stored files in bulk. List them first, or start with a dry run.";
const BACKUPS = "deletes backups, which may be the only copy of older files. List them first, " +
  "or start with a dry run.";

/** Mirrors, backups and file systems with snapshots. */
export const TOOLS: Tool[] = [{
  programs: "rsync",
  options: "h e= rsh= f= filter= exclude= include= exclude-from= include-from= files-from= port= " +
    "rsync-path= chmod= chown= bwlimit= timeout= link-dest= log-file= backup-dir= max-delete= " +
    "T= B= M= temp-dir= partial-dir= compare-dest= copy-dest= suffix= info= out-format= max-size= " +
    "min-size= password-file= *",
  harmless: "-n|--list-only",
  rows: [{ when: "* ** <outside> $ --del|--delete|--delete-*", text: MIRRORS }],
}, {
  programs: "rclone",
  options:
    "config= log-file= backup-dir= filter-from= exclude-from= exclude= include= filter= bwlimit=",
  harmless: "-n",
  rows: [
    { when: "sync|bisync * <outside>", text: MIRRORS },
    { when: "purge|delete|cleanup|dedupe <outside>", text: PURGES },
  ],
}, {
  programs: "restic",
  options: "r= o= p=",
  harmless: "-n",
  rows: [{ when: ["forget|prune", "rewrite --forget", "key remove"], text: BACKUPS }],
}, {
  programs: "borg",
  options: "r= a= P=",
  harmless: "-n",
  rows: [{
    when: "delete|prune|compact|recreate|repo-delete|rdelete",
    unless: "--cache-only",
    text: BACKUPS,
  }],
}, {
  programs: "kopia duplicity tmutil",
  rows: [{
    when: ["snapshot delete|expire --delete", "remove-* --force", "delete|deletelocalsnapshots"],
    text: BACKUPS,
  }],
}, {
  programs: "mc mcli s3cmd s5cmd",
  harmless: "--fake|-n",
  rows: [
    { when: ["rb", "rm|del -r|--recursive", "rm|del ** <wildcard>"], text: PURGES },
    { when: "mirror|sync --remove|--delete|--delete-removed", text: MIRRORS },
  ],
}, {
  programs: "zfs zpool btrfs",
  harmless: "-n",
  rows: [{
    when: ["destroy|rollback|labelclear", "subvolume|subvol|sub delete|del"],
    text:
      "discards a file system, a snapshot or all changes since one. Send a copy elsewhere first.",
  }],
}];
