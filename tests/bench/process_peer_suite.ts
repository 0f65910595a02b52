import { join } from "node:path";
import { compare, quote, script } from "./_measure.ts";
import { folderOf, realPages, run, SOURCE, warcOf } from "./_pages.ts";

const everyThird = () => realPages().filter((_, n) => n % 3 === 0);
const warc = await warcOf("third", everyThird());
const folder = await folderOf("third", everyThird());
const peer = `${script("_readability.ts")} ${quote(join(folder, SOURCE))}`;
await compare("extract_arts on 691 real pages, beside its peer", {
  "Readability on linkedom, folder, one core": peer,
  "folder": run("extract_arts", folder),
  "WARC": run("extract_arts", warc),
  "folder, one worker": run("extract_arts", folder, "-j 1"),
}, { runs: 1 });
