import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { cutInput } from "../../lib/input/cut_input.ts";
import { LineCutter } from "../../lib/input/cutter.ts";
import { filesOf } from "../../lib/input/files_of.ts";
import { streamInput } from "../../lib/input/input.ts";
import { assert } from "../_deps.ts";
import { decode, encode, streamOf, tempFolder } from "../_helpers.ts";
import { join, load, noise, prose, SHORT } from "../codecs/_samples.ts";
import { FIXTURES, hasArchivers, inputOf, loadArchive, PACK, pack, readAll } from "./_archives.ts";

const needsArchivers = { ignore: !hasArchivers };
const readPath = (path, options) => readAll(inputOf(Deno.readFileSync(path)), options);
const messages = ({ errors }) => errors.map(({ message }) => message).join("\n");

Deno.test("members are decompressed and named, and what is no data is counted", async () => {
  for (const name of FIXTURES) {
    for (const size of [1, 100, 512, 1 << 16]) {
      const { files, errors, leftOut } = await readAll(inputOf(loadArchive(name), size));
      assert.deepEqual({ files, errors, leftOut }, {
        files: PACK,
        errors: [],
        leftOut: ["links", "notes"],
      });
    }
  }
});

Deno.test("an archive that is cut at any length is truncated", async () => {
  for (const name of FIXTURES) {
    const whole = loadArchive(name);
    // Before this there is no telling that it is an archive. After it, a tar has only more zeros.
    const [first, last] = name === "pack.tar" ? [124, whole.length - 512] : [6, whole.length];
    for (let length = first; length < last; length += name === "pack.tar" ? 4 : 1) {
      const { files, errors } = await readAll(inputOf(whole.subarray(0, length), 1 + length));
      assert.equal(errors.at(-1)?.details.extent, "truncated", `${name} at ${length}`);
      for (const path in files) assert.deepEqual(files[path], PACK[path]);
    }
  }
});

Deno.test("a wrong CRC at the end of a tar's gzip, and whatever follows a tar, are noticed", async () => {
  const tar = loadArchive("pack.tar"), gz = join(gzipSync(tar));
  assert.match(
    messages(await readAll(inputOf(gz.with(-6, ~gz.at(-6))))),
    /^in: the gzip data is damaged/,
  );
  assert.match(
    messages(await readAll(inputOf(join(tar, tar)))),
    /^in: .*more follows.*--ignore-zeros/,
  );
  assert.match(messages(await readAll(inputOf(tar.with(2048, 0x41)))), /^in: the tar .* damaged/);
});

Deno.test("a small member that fails its CRC is named", async () => {
  const zip = loadArchive("pack.zip");
  const crc = Buffer.from(zip).lastIndexOf("pack/a.bin") - 30;
  assert.match(
    messages(await readAll(inputOf(zip.with(crc, ~zip[crc])))),
    /^in\/pack\/a\.bin: the zip data is damaged/,
  );
});

Deno.test("reading resumes at any member, and within one", async () => {
  for (const name of FIXTURES) {
    const input = inputOf(loadArchive(name));
    const members = Object.entries((await readAll(input)).members);
    for (const [at, [path, member]] of members.entries()) {
      const { files } = await readAll(input, { from: { member, offset: 3 } });
      const later = members.slice(at + 1).map(([path]) => [path, PACK[path]]);
      assert.deepEqual(files, { [path]: PACK[path].subarray(3), ...Object.fromEntries(later) });
    }
    assert.deepEqual(await readAll(input, { from: { member: [5], offset: 0 } }), {
      files: {},
      members: {},
      errors: [],
      leftOut: [],
    });
  }
});

Deno.test("a zip whose count of members has overflowed is read whole", async () => {
  const zip = loadArchive("pack.zip");
  assert.deepEqual((await readAll(inputOf(zip.with(-12, 1).with(-14, 1)))).files, PACK);
  assert.deepEqual((await readAll(inputOf(zip.with(-12, 0).with(-14, 0)))).files, PACK);
});

Deno.test("a tar is read from a pipe, and a zip is refused there", async () => {
  const piped = (name) => readAll(streamInput("in", () => streamOf(loadArchive(name), 50)));
  assert.deepEqual((await piped("pack-pax.tar.gz")).files, PACK);
  await assert.rejects(piped("pack.zip"), /in: a zip archive needs seeking.*name a local file/);
});

Deno.test("a pipe's first line is given without waiting to see whether a tar follows", async () => {
  for (const line of ['{"a":1}\n', "<page>".repeat(20)]) {
    const silent = new ReadableStream({ start: (controller) => controller.enqueue(encode(line)) });
    for await (const file of filesOf(streamInput("in", () => silent))) {
      assert.equal(decode((await file.chunks().next()).value), line);
    }
  }
});

Deno.test("a 7z archive of one file is that file, and one file is all that cutInput takes", async () => {
  assert.deepEqual((await readAll(inputOf(load("short-in-folder.7z")))).files, { in: SHORT });
  const pieces = cutInput(inputOf(loadArchive("pack.zip")), new LineCutter());
  await assert.rejects(Array.fromAsync(pieces), /in: one file is wanted here/);
});

Deno.test("whatever tar, zip and 7z pack is read", needsArchivers, async () => {
  using folder = tempFolder();
  const contents = {
    "d/a": prose(1_300_000),
    "d/b": join(),
    "d/c/d": noise(70_000),
    "d/e": prose(9),
  };
  for (const path in contents) folder.write(path, contents[path]);
  const expected = Object.fromEntries(
    Object.entries(contents).map(([path, bytes]) => [`in/${path}`, bytes]),
  );
  const tools = {
    "a.tar.bz2": undefined,
    "a.tar.xz": undefined,
    "a.tar.zst": undefined,
    "v7.tar": "tar --format=v7 -cf",
    "ustar.tar": "tar --format=ustar -cf",
    "stored.zip": "zip -qr0",
    "64.zip": "zip -qr -fz",
    "descriptors.zip": "zip -qr -fd",
    "bzip2.zip": "zip -qr -Z bzip2",
    "solid.7z": "7z a -mx=1",
    "apart.7z": "7z a -mx=1 -ms=off -m0=lzma",
    "copy.7z": "7z a -m0=copy",
  };
  for (const name in tools) {
    const { files, errors } = await readPath(pack(folder, name, ["./d"], tools[name]));
    assert.deepEqual({ files, errors }, { files: expected, errors: [] }, name);
  }
  assert.deepEqual((await readPath(pack(folder, "a.tar.7z", ["ustar.tar"]))).files, expected);
});

Deno.test(
  "archives within archives are read and resumed, up to a limit",
  needsArchivers,
  async () => {
    using folder = tempFolder();
    for (const name of FIXTURES) folder.write(name, loadArchive(name));
    folder.write("one.7z", load("short-lzma.7z"));
    const outer = pack(folder, "1.tgz", [...FIXTURES, "one.7z"]);
    const { files, members, errors } = await readPath(outer);
    assert.deepEqual([errors, Object.keys(files).length], [[], 4 * 3 + 1]);
    assert.deepEqual([files["in/pack.zip/pack/a.bin"], files["in/one.7z"]], [SHORT, SHORT]);
    for (const [at, [path, member]] of Object.entries(members).entries()) {
      const resumed = await readPath(outer, { from: { member, offset: 1 } });
      assert.deepEqual(Object.keys(resumed.files), Object.keys(files).slice(at));
      assert.deepEqual(resumed.files[path], files[path].subarray(1));
    }
    for (const depth of [2, 3, 4]) pack(folder, `${depth}.tgz`, [`${depth - 1}.tgz`]);
    assert.equal(messages(await readPath(folder.path("3.tgz"))), "");
    assert.match(messages(await readPath(folder.path("4.tgz"))), /over 4 deep/);
  },
);

Deno.test("a damaged member is named, and costs no other", needsArchivers, async () => {
  using folder = tempFolder();
  folder.write("a.gz", gzipSync(SHORT).subarray(0, 200));
  folder.write("b", SHORT);
  for (const name of ["x.tgz", "x.zip", "x.7z"]) {
    const result = await readPath(pack(folder, name, ["a.gz", "b"]));
    assert.match(messages(result), /^in\/a\.gz: the gzip data is truncated[^\n]*$/);
    assert.deepEqual(result.files, { "in/b": SHORT });
  }
});

Deno.test("what cannot be read is refused by name", needsArchivers, async () => {
  using folder = tempFolder();
  folder.write("a", SHORT);
  folder.write("b", noise(100_000));
  folder.write("README", "");
  Deno.truncateSync(folder.write("holes", ""), 1 << 20);
  const refusals = [
    ["secret.zip", "a", "zip -qP word", /^in\/a: it is encrypted/],
    ["ppmd.zip", "a", "7z a -mm=ppmd", /^in\/a: it uses the zip method PPMd/],
    ["sparse.tar", "holes", "tar -Scf", /^in\/holes: .*SparseFile/],
    ["notes.tar", "README", undefined, /^in: the archive holds no file to read/],
  ];
  for (const [name, path, tool, message] of refusals) {
    assert.match(messages(await readPath(pack(folder, name, [path], tool))), message);
  }
  const format = { joins: (previous, next) => previous === "in/b" && next === "in/b" };
  assert.match(
    messages(await readPath(pack(folder, "parts.tar", ["a", "b"]), { format })),
    /b is a part of a record/,
  );
});

Deno.test("a member's name stays within its archive", needsArchivers, async () => {
  using folder = tempFolder();
  folder.write("a", SHORT);
  const archive = pack(folder, "up.tar", ["a"], "tar -P --transform s,^,/.././b../../, -cf");
  assert.deepEqual((await readPath(archive)).files, { "in/b../a": SHORT });
});

Deno.test("a WACZ gives its WARC files alone", needsArchivers, async () => {
  using folder = tempFolder();
  const paths = ["archive/data.warc.gz", "pages/pages.jsonl", "datapackage.json"];
  for (const path of paths) folder.write(path, gzipSync(SHORT));
  const { files, leftOut } = await readPath(pack(folder, "a.wacz", paths, "zip -q0"));
  assert.deepEqual([files, leftOut], [{ "in/archive/data.warc.gz": SHORT }, [
    "indexes",
    "indexes",
  ]]);
});
