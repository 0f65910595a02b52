/** The release, as `--version` and the User-Agent give it. A test ties it to deno.json. */
export const VERSION = "0.3.0";
