import type { DumpCommand } from "../command.ts";
import { eachHistory } from "../history/each_history.ts";

export const diffs: DumpCommand = {
  description: "a row for each revision with text, with the words that it removed and added",
  examples: ["history.xml.7z --namespace 0 -o diffs.jsonl"],
  version: 1,
  columns: () => ({
    id: "integer",
    previous_id: "integer",
    page_id: "integer",
    page_title: "string",
    timestamp: "timestamp",
    user: "string",
    changes: { list: { struct: { at: "integer", removed: "string", added: "string" } } },
  }),
  counts: { revisionsWithoutText: "revisions without text" },
  async open() {
    const { TextHistory } = await import("../history/text_history.ts");
    return eachHistory(({ id: page_id, title: page_title }, { output }) => {
      const texts = new TextHistory();
      let previous = 0, previous_id: number | undefined;
      return {
        summarize({ main: { text }, userName }) {
          if (!text) return void output.count("revisionsWithoutText");
          return { number: texts.add(text), user: userName?.toString() };
        },
        revision({ number, user }, { id, timestamp, isKept }) {
          const changes = isKept && texts.changes(previous, number);
          if (changes) {
            output.rows.add({ id, previous_id, page_id, page_title, timestamp, user, changes });
          }
          previous = number, previous_id = id;
        },
        [Symbol.dispose]: () => texts[Symbol.dispose](),
      };
    });
  },
};
