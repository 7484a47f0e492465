import { readUserFile } from "../../../lib/base/system/user_text.ts";
import { assert } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";

const utf8 = (text: string) => [...new TextEncoder().encode(text)];

// The platform only decodes these encodings, so its tables are turned round.
function encode(text: string, encoding: string) {
  const decoder = new TextDecoder(encoding);
  const table = new Map<string, number[]>();
  for (let code = /1\d\d\d|koi/.test(encoding) ? 0xff : 0xfcfc; code >= 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    table.set(decoder.decode(new Uint8Array(bytes)), bytes);
  }
  return [...text].flatMap((letter) => table.get(letter)!);
}

async function read(bytes: number[]) {
  using repo = await Repo.empty({ git: false });
  repo.write("note.md", new Uint8Array(bytes));
  return readUserFile(repo.path("note.md"));
}

Deno.test("a note in an older encoding is read in its own language", async () => {
  const notes = [
    ["windows-1252", "Le dossier «\u00a0généré\u00a0» — ne pas l’éditer. „groß“, 5 €"],
    ["windows-1251", "# Заметки\nНе меняйте старые миграции, запускайте npm test."],
    ["koi8-r", "Не меняйте старые миграции."],
    ["shift_jis", "# メモ\n古いマイグレーションを変更しないでください。表示は npm test で確認。"],
    ["euc-jp", "古いファイルを変更しないでください。"],
    ["windows-1250", "Nie zmieniaj błędów, które są już w gałęzi."],
    ["windows-1253", "Μην αλλάζετε τα παλιά αρχεία του έργου."],
  ];
  for (const [encoding, text] of notes) {
    assert.deepEqual(await read(encode(text, encoding)), { text }, encoding);
  }
});

Deno.test("bytes of another encoding leave the UTF-8 around them as it is", async () => {
  const stray = [...utf8("\ufeffgénéré/** 日本語 l"), 0x92, ...utf8("été\r\nnaïve")];
  assert.deepEqual(await read(stray), { text: "généré/** 日本語 l’été\nnaïve" });
  const pasted = [...utf8("généré\n"), ...encode("Не меняйте это", "windows-1251")];
  assert.deepEqual(await read(pasted), { text: "généré\nНе меняйте это" });
});

Deno.test("an encoding that cannot be told is reported with its first line", async () => {
  const file = await read([...utf8("# Notes\né\n"), ...encode("请不要修改旧的迁移文件", "gbk")]);
  assert.equal(file?.doubtfulLine, 3);
  assert.ok(file?.text.startsWith("# Notes\né\n"));
});
