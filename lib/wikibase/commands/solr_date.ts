import type { TimeValue } from "../model.ts";

const PARTS = /^(-?\d+)(?:-(\d\d))?(?:-(\d\d))?(?:T([01]\d|2[0-3]):([0-5]\d):([0-5]\d)Z)?$/;

/** Solr stores milliseconds in 64 bits. */
const MAX_YEARS = 292_000_000;

/** The Gregorian calendar repeats after this, which brings any year within reach of `Date`. */
const CYCLE_YEARS = 400;

/**
 * The Gregorian instant at which a time's scalar starts, or undefined if there is none that Solr can hold.
 * A Julian day is converted. A Julian month or year keeps its number, so that 1500 is found in 1500.
 */
export function solrDate({ value, calendar }: TimeValue): string | undefined {
  const parts = PARTS.exec(value);
  if (!parts || (calendar !== "gregorian" && calendar !== "julian")) return undefined;
  const [stored, month = 1, day = 1, hour = 0, minute = 0, second = 0] = parts.slice(1)
    .map((part) => part === undefined ? undefined : Number(part));
  if (!stored || Math.abs(stored) > MAX_YEARS) return undefined;
  // Wikibase has no year 0, and Solr's is 1 BCE.
  const year = stored < 0 ? stored + 1 : stored;
  const isJulian = calendar === "julian" && parts[3] !== undefined;
  if (month < 1 || month > 12 || day < 1 || day > daysIn(month, year, isJulian)) return undefined;

  const centuries = Math.floor((month <= 2 ? year - 1 : year) / 100);
  const lag = isJulian ? centuries - Math.floor(centuries / 4) - 2 : 0;
  const shift = Math.floor(year / CYCLE_YEARS) * CYCLE_YEARS - 4000;
  const date = new Date(Date.UTC(year - shift, month - 1, day + lag, hour, minute, second));
  const gregorianYear = date.getUTCFullYear() + shift;
  const sign = gregorianYear < 0 ? "-" : gregorianYear > 9999 ? "+" : "";
  const digits = String(Math.abs(gregorianYear)).padStart(4, "0");
  return `${sign}${digits}${date.toISOString().slice(-20, -5)}Z`;
}

function daysIn(month: number, year: number, isJulian: boolean): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  return year % 4 === 0 && (isJulian || year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}
