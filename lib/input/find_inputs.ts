import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, SluiceError, systemFailure, UsageError } from "../errors.ts";
import { type FolderOptions, LocalFiles } from "./find/local_files.ts";
import { inNaturalOrder } from "./find/natural_order.ts";
import { refuseTwins } from "./find/twins.ts";
import { fileInput, type Input, isStdin, isUrl, streamInput } from "./input.ts";
import { whyCompanion, whyNoData } from "./no_data.ts";
import { publicUrl } from "./url/secrets.ts";
import type { UrlOptions } from "./url/url_input.ts";

/** A path, glob, folder, `SHA256SUMS` or `http(s)` URL, `-` for stdin, or a stream of bytes. */
export type InputSource = string | URL | ReadableStream<Uint8Array>;

/** One input, or several to be read in order. */
export type InputSources = InputSource | readonly InputSource[];

/** What the engine reads: what a user named, or an input that a command has made itself. */
export type EngineSources = InputSources | Input;

/** Inputs that are named in a file. */
export interface ListOptions {
  /** A list of more inputs, one on each line: a path, a URL or `-`, plain or compressed. */
  inputsFrom?: string;
  /** The URL or folder that the lines of `inputsFrom` are relative to. */
  base?: string;
}

export interface FindOptions extends ListOptions, FolderOptions, UrlOptions {
  /** For a job that tells of each file by itself, so that two copies double nothing. */
  allowsTwins?: boolean;
}

const SUMS_NAME = /(^|[\\/])SHA256SUMS(\.txt)?$/i;

/** Expands what a user named into inputs, so that a missing file fails before any work is done. */
export async function findInputs(
  sources: EngineSources,
  options: FindOptions = {},
): Promise<Input[]> {
  if (typeof sources === "object" && "chunks" in sources) return [sources];
  const list: readonly InputSource[] = Array.isArray(sources) ? sources : [sources];
  const { inputsFrom, base } = options;
  if (inputsFrom === undefined) {
    if (base !== undefined) throw new UsageError("--base needs --inputs-from");
    if (list.length === 0) throw new UsageError("no input was given; name a file, or - for stdin");
  }
  if ([...list, inputsFrom].map(String).filter(isStdin).length > 1) {
    throw new UsageError("stdin (-) is named twice");
  }
  const search = new Search(options);
  await search.addAll(list);
  if (inputsFrom !== undefined) await search.addListed(inputsFrom);
  return await search.finish();
}

/** These load the decoders and HTTP, which a job on plain files should not wait for. */
const loadLists = () => import("./find/lists.ts");
let urls: typeof import("./url/url_input.ts") | undefined;
const loadUrls = async () => urls ??= await import("./url/url_input.ts");

class Search {
  #inputs: Input[] = [];
  #files: LocalFiles;
  /** The SHA256SUMS that were found among other files, and so stand for nothing more. */
  #sumsBeside: string[] = [];
  /** The lists that were read. No output may replace them either. */
  #lists: string[] = [];
  #hasProbed = false;

  constructor(private options: FindOptions) {
    const onLeftOut = (reason: string, name: string) => this.#leaveOut(reason, name);
    this.#files = new LocalFiles(this.#inputs, { takesFile: options.takesFile, onLeftOut });
  }

  async addAll(sources: readonly InputSource[]): Promise<void> {
    const paths = sources.filter((source) => typeof source === "string" && !isUrl(source));
    for (const source of sources) {
      if (source instanceof ReadableStream) {
        this.#inputs.push(streamInput("the stream", () => source));
        continue;
      }
      const name = locate(source);
      const reason = whyCompanion(name);
      if (reason && await this.#cameWithOthers(name, paths as string[])) {
        this.#leaveOut(reason, name);
      } else if (SUMS_NAME.test(isUrl(name) ? name.split(/[?#]/)[0] : name)) {
        await this.#addSummed(name);
      } else if (isStdin(name) || isUrl(name)) this.#inputs.push(await this.#openInTurn(name));
      else await this.#files.add(name);
    }
  }

  async addListed(name: string): Promise<void> {
    const list = await this.#openNow(locate(name));
    this.#lists.push(list.name);
    const { base, signal } = this.options;
    const names = await (await loadLists()).readInputList(list, {
      base: base && locate(base),
      signal,
    });
    try {
      await this.addAll(names.map((name) => isStdin(name) ? resolve(name) : name));
    } catch (error) {
      const isFirstPath = this.#inputs.length === 0 && base === undefined && !isUrl(names[0]);
      throw listedIn(list, error, isFirstPath ? "; --base says where its files are" : "");
    }
  }

  async finish(): Promise<Input[]> {
    const inputs = this.#inputs;
    if (inputs.length === 0) throw new SluiceError("none of the files that were named is data");
    if (!this.options.allowsTwins) refuseTwins(inputs, this.#files.links);
    if (this.#sumsBeside.length > 0) await this.#applySumsBeside();
    const lists = [...this.#lists, ...this.#sumsBeside].filter((name) => !isUrl(name));
    if (lists.length > 0) inputs[0].madeFrom = [inputs[0].name, ...lists];
    return inputs;
  }

  #leaveOut(reason: string, name: string): void {
    if (SUMS_NAME.test(name) && !isUrl(name)) this.#sumsBeside.push(name);
    this.options.onLeftOut?.(reason, name);
  }

  /** A shell turns `folder/*` into names, among which are the folder's checksums and markers. */
  async #cameWithOthers(name: string, paths: readonly string[]): Promise<boolean> {
    const folder = dirname(name);
    const isData = (path: string) => dirname(path) === folder && !whyCompanion(path);
    if (!paths.some(isData)) return false;
    if (!SUMS_NAME.test(name)) return true;
    const sums = await (await loadLists()).readSums(await this.#openNow(name), this.options.signal);
    return paths.some((path) => isData(path) && sums.has(basename(path)));
  }

  /** Only the first URL is asked for at once, which shows a wrong host or login. */
  async #openInTurn(name: string): Promise<Input> {
    if (!isUrl(name)) return await this.#openNow(name);
    const { urlInput, laterUrlInput } = await loadUrls();
    const open = this.#hasProbed ? laterUrlInput : urlInput;
    this.#hasProbed = true;
    return await open(name, this.options);
  }

  async #openNow(name: string): Promise<Input> {
    if (isStdin(name)) return streamInput("stdin", () => Deno.stdin.readable);
    if (isUrl(name)) return await (await loadUrls()).urlInput(name, this.options);
    try {
      const info = Deno.statSync(name);
      if (info.isDirectory) throw new SluiceError(`${name} is a folder, and a file is needed`);
      return fileInput(name, info);
    } catch (error) {
      throw systemFailure(error, `read ${name}`);
    }
  }

  /** Adds the files of a SHA256SUMS, in the order that their folder would give. */
  async #addSummed(name: string): Promise<void> {
    const { readSums, below } = await loadLists();
    const list = await this.#openNow(name);
    this.#lists.push(list.name);
    const sums = await readSums(list, this.options.signal);
    const before = this.#inputs.length;
    for (const file of inNaturalOrder([...sums.keys()])) {
      const place = isUrl(name)
        ? below(name.replace(/^([^?#]*)\/[^?#]*/, "$1"), file)
        : join(dirname(name), file);
      const reason = whyNoData(file, this.options.takesFile);
      if (reason) this.options.onLeftOut?.(reason, isUrl(place) ? publicUrl(place) : place);
      else {
        const input = await this.#openInTurn(place).catch((error) =>
          Promise.reject(listedIn(list, error))
        );
        this.#inputs.push(Object.assign(input, { sha256: sums.get(file) }));
      }
    }
    if (this.#inputs.length === before) throw new SluiceError(`${list.name} lists no file to read`);
  }

  /** Gives files their sums, and tells of a download that lacks some of its files. */
  async #applySumsBeside(): Promise<void> {
    const { readSums } = await loadLists();
    const { takesFile, onWarning, signal } = this.options;
    const expected = new Map<string, { sha256: string; list: string }>();
    for (const list of this.#sumsBeside) {
      try {
        for (const [file, sha256] of await readSums(await this.#openNow(list), signal)) {
          if (!whyNoData(file, takesFile)) {
            expected.set(join(dirname(list), file), { sha256, list });
          }
        }
      } catch (error) {
        if (!(error instanceof SluiceError)) throw error;
        onWarning?.(`${error.message}; its sums are not used`);
      }
    }
    for (const input of this.#inputs) {
      const path = join(input.name);
      if (expected.has(path)) input.sha256 = expected.get(path)!.sha256;
      expected.delete(path);
    }
    for (const [list, absent] of Map.groupBy(expected, ([, { list }]) => list)) {
      const more = absent.length > 1 ? ` and ${absent.length - 1} more` : "";
      onWarning?.(
        `${list} also lists ${basename(absent[0][0])}${more}, which the job does not have`,
      );
    }
  }
}

/** A path, or an `http(s)` URL. */
function locate(source: string | URL): string {
  const name = String(source);
  if (name.startsWith("file:")) return fileURLToPath(name);
  if (isUrl(name) || !/^[a-z][\w+]+:\/\//i.test(name)) return name;
  throw new UsageError(`cannot read ${publicUrl(name)}: only http and https URLs can be inputs`);
}

function listedIn(list: Input, error: unknown, remedy = ""): unknown {
  if (!(error instanceof SluiceError) || error instanceof UsageError) return error;
  return new SluiceError(`${messageOf(error)} (listed in ${list.name})${remedy}`, { cause: error });
}
