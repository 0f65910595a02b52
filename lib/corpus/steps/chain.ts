// The steps that a document goes through, in order. Each is loaded only by a job that takes it.
// Duplicates are dropped after these, by the stage, since only that sees every document.

import type { LanguageFilter } from "../../language/mod.ts";
import type { Step } from "../document.ts";
import type { CorpusSpec, CorpusTables } from "../spec.ts";
import { extractStep } from "./extract.ts";
import { garbledStep } from "./charset/garbled.ts";
import { languageStep } from "./language.ts";
import { lengthStep } from "./length.ts";
import { optOutStep } from "./opt_outs.ts";
import { scriptStep } from "./script.ts";

export async function openSteps(
  spec: CorpusSpec,
  { blockList, languageModel }: CorpusTables,
  languages?: LanguageFilter,
): Promise<Step[]> {
  // When texts are cut into lines, these tests are made on each line. Pages get them whole too.
  const ofWhole = (step: Step): Step =>
    spec.line ? (document) => document.unit === "pages" ? step(document) : undefined : step;
  const steps = [
    blockList && (await import("./block/step.ts")).blockStep(blockList),
    spec.genres && (await import("./genre/step.ts")).genreStep(spec.genres),
    extractStep(spec),
    optOutStep(spec),
    ofWhole(garbledStep(languageModel)),
    ofWhole(lengthStep(spec.article)),
    ofWhole(scriptStep(spec.language, spec.article)),
    languages && languageStep(languages, spec),
    spec.quality && (await import("./quality/step.ts")).qualityStep(spec.language),
    ...spec.steps ? await (await import("./user_step.ts")).userSteps(spec) : [],
    spec.redact && (await import("./redact/step.ts")).redactStep,
  ];
  return steps.filter((step) => typeof step === "function");
}
