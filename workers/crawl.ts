import { READING_METHODS } from "../lib/crawl/read/reading.ts";
import { HeapTrimmer } from "../lib/platform/heap_trimmer.ts";
import { Channel, type Port } from "../lib/threads/channel.ts";

// The text of a large page or list outlives the young heap.
new HeapTrimmer({ slack: 40 << 20 });
new Channel(self as unknown as Port, READING_METHODS);
