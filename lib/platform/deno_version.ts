// Those who run Sluice from a URL bring their own Deno. Every entry point imports this file first.
// It runs only if Deno can load the whole static graph, so a tool keeps newer syntax out of that.

const LEAST = [2, 9];

const [major, minor] = Deno.version.deno.split(".").map(Number);

if (major < LEAST[0] || (major === LEAST[0] && minor < LEAST[1])) {
  // A thrown string is shown on one line, with no stack.
  throw `Sluice needs Deno ${
    LEAST.join(".")
  } or later, and this is ${Deno.version.deno}; run \`deno upgrade\``;
}
