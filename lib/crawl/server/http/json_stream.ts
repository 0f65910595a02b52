// A list of tens of thousands of jobs is megabytes of JSON. Made in one go, each reply would leave
// several times that in the old heap.

const CHUNK_LENGTH = 32_000;

/** An object as a line of JSON. A value that is an iterator is read as it is sent, as an array. */
export function jsonStream(fields: object): ReadableStream<Uint8Array> {
  return ReadableStream.from(chunksOf(fields)).pipeThrough(new TextEncoderStream());
}

function* chunksOf(fields: object): Generator<string> {
  let text = "{";
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  for (const [at, [key, value]] of entries.entries()) {
    text += `${at > 0 ? "," : ""}${JSON.stringify(key)}:`;
    if (!(value instanceof Iterator)) {
      text += JSON.stringify(value);
      continue;
    }
    let separator = "";
    text += "[";
    for (const item of value) {
      text += separator + JSON.stringify(item);
      separator = ",";
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = "";
    }
    text += "]";
  }
  yield `${text}}\n`;
}
