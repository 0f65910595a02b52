import { quote, script, tool } from "./_measure.ts";

/** Commands for `compare`, each named by its arguments. `input` is shell words. */
export const toolJobs = (name, input, jobs) =>
  Object.fromEntries(jobs.map((words) => [words, `${tool(name)} ${words} ${input} -q`]));

/** Commands for `compare`, one for each of these interfaces of the library. */
export const libraryJobs = (path, interfaces) =>
  Object.fromEntries(interfaces.map((name) => [
    name,
    `${script("_read_records.ts")} ${quote(name)} ${quote(path)}`,
  ]));
