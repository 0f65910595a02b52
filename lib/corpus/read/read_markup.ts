// The pages and articles in a piece of WARC, or in a file of HTML.

import { pathToFileURL } from "node:url";
import { DamageError } from "../../errors.ts";
import type { Piece } from "../../input/cutter.ts";
import { isUrl } from "../../input/input.ts";
import { parseWarc } from "../../warc/warc_reader.ts";
import { originOf, type Reader, type ReadOptions } from "../document.ts";
import type { InputContext } from "./cutter.ts";
import { isStream } from "./input_kind.ts";
import { decodePage, warcDocument } from "./warc_document.ts";

export function* warcReaders(piece: Piece<InputContext>, options: ReadOptions): Generator<Reader> {
  for (const item of parseWarc(piece)) {
    yield () => [item instanceof DamageError ? item : warcDocument(item, options)];
  }
}

export function pageReader({ bytes, input }: Piece<InputContext>, options: ReadOptions): Reader {
  const url = isStream(input) ? null : isUrl(input) ? input : pathToFileURL(input).href;
  return () => [decodePage(bytes, undefined, originOf(url), options)];
}
