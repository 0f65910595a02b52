// A worker's part of the rejects and the report.

import type { LanguageFilter } from "../../language/mod.ts";
import { readableUrl } from "../../html/readable_url.ts";
import type { Document } from "../document.ts";
import type { Excerpt } from "../note.ts";
import type { CorpusSpec } from "../spec.ts";

export async function excerptMaker(
  { report, redact: redacts }: CorpusSpec,
  languages?: LanguageFilter,
): Promise<(document: Document, lines?: string[]) => Excerpt> {
  const redact = redacts ? (await import("../steps/redact/redact.ts")).redact : undefined;
  const safe = (text?: string | null) => text ? redact?.(text) ?? text : null;
  /** Percent codes can hide an address from `redact`, but not from a reader. */
  const safeUrl = (url: string | null) => {
    const readable = redact && url && readableUrl(url).replace(/%2B/gi, "+");
    return readable && safe(readable) !== readable ? safe(readable) : url;
  };
  return (document, lines) => {
    const { reason, body } = document;
    const language = report && body ? document.language ?? languages!.judge(body) : undefined;
    return {
      source: safe(document.source),
      url: safeUrl(document.url),
      detail: safe(document.detail),
      // A document that was dropped has not come as far as the step that redacts.
      text: reason ? safe(body) : body,
      lang: language?.lang,
      lines,
    };
  };
}
