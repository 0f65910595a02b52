// A worker's part: each document goes through the steps, and becomes rows and a note for the stage.

import { hashKey } from "../dedupe/key_hash.ts";
import type { Job, TaskOutput } from "../engine/pipeline.ts";
import { DamageError } from "../errors.ts";
import { LanguageFilter } from "../language/mod.ts";
import type { RowEncoder } from "../output/row_encoder.ts";
import { release } from "../platform/bytes.ts";
import { storedPath } from "../warc/stored_page.ts";
import type { Document, Step } from "./document.ts";
import { extractorSpecimens } from "./extract/extract_article.ts";
import { type Note, NoteWriter } from "./note.ts";
import type { InputContext } from "./read/cutter.ts";
import { recordReaders } from "./read/read_documents.ts";
import { articleRow, withKeys } from "./rows.ts";
import type { CorpusSpec, CorpusTables } from "./spec.ts";
import { openSteps } from "./steps/chain.ts";
import { keyMaker } from "./steps/duplicates/keys.ts";

/** Half as much costs a tenth in time. */
const HEAP_SLACK = 42 << 20;

export async function openCorpusJob(
  spec: CorpusSpec,
  tables: CorpusTables,
): Promise<Job<InputContext, Note>> {
  const languages = tables.languageModel &&
    new LanguageFilter(tables.languageModel, spec.language, spec.minLangScore);
  const steps = await openSteps(spec, tables, languages);
  const write = await documentWriter(spec, languages);

  const run: Job<InputContext, Note> = async ({ first }, output) => {
    const note = new NoteWriter();
    try {
      for (const read of await recordReaders(first, spec)) {
        for (const item of read()) {
          if (item === undefined) output.count("otherWarcRecords");
          else if (item instanceof DamageError) send(note, output), output.skip(item);
          else if (output.takes?.(item.address ?? item.html ?? item.body) !== false) {
            const waiting = applySteps(steps, item);
            if (waiting) await waiting;
            write(item, output.rows, note);
          }
          if (!output.full && !output.overdue && !note.isFull) continue;
          send(note, output);
          await output.flush();
        }
      }
    } finally {
      // Rows without a note would reach the output unjudged.
      send(note, output);
    }
    release(first.bytes);
  };
  return Object.assign(run, { heap: { slack: HEAP_SLACK, specimens: extractorSpecimens } });
}

function send(note: NoteWriter, output: TaskOutput<Note>): void {
  if (!note.isEmpty) output.note(note.take());
}

/** Only a user's step, and a page in a legacy charset, make this wait. */
function applySteps(steps: Step[], document: Document, from = 0): void | Promise<void> {
  for (let index = from; index < steps.length && !document.reason; index++) {
    const waiting = steps[index](document);
    if (waiting) return waiting.then(() => applySteps(steps, document, index + 1));
  }
}

async function documentWriter(spec: CorpusSpec, languages?: LanguageFilter) {
  const { shape, unique, keepKeys } = spec;
  const cutLines = spec.line && (await import("./steps/lines.ts")).lineCutter(spec, languages);
  const excerptOf = spec.rejects || spec.report
    ? await (await import("./report/excerpt.ts")).excerptMaker(spec, languages)
    : undefined;
  const keysOf = await keyMaker(spec);

  return (document: Document, rows: RowEncoder, note: NoteWriter): void => {
    const { reason, genre, source, url, address } = document;
    if (reason) return note.addDocument(document, excerptOf?.(document));
    const add = (row: Record<string, unknown>) =>
      keepKeys ? rows.push(withKeys(row, document)) : rows.add(row);
    const body = document.markdown ?? document.body;
    const lines = cutLines?.(document), lineKeys: number[] = [];
    if (shape === "documents") add({ text: "" });
    if (lines) {
      for (const [index, text] of lines.texts.entries()) {
        if (lines.reasons[index]) continue;
        add({ text, source, url });
        if (unique) hashKey(text, lineKeys);
      }
    } else if (genre && shape === "plain") rows.push([genre, body]);
    else add(genre ? { genre, body, source, url } : articleRow(document));

    const path = shape === "folder" ? storedPath(source ?? "unknown", address ?? body) : undefined;
    note.addDocument(document, excerptOf?.(document, lines?.texts));
    note.addKept(document, keysOf(document), path);
    if (lines) note.addLines(lines.reasons, lineKeys);
  };
}
