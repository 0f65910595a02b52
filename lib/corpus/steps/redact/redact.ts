// Replaces e-mail addresses, phone numbers and public IP addresses with placeholders.

import { isPublicAddress } from "../../../platform/addresses.ts";
import { asciiDigits, DIGIT, findPhones } from "./phone_numbers.ts";

/** By the key of their count. They are in braces, which are markup neither in Markdown nor in HTML. */
const PLACEHOLDERS = {
  "emailsRedacted": "{EMAIL}",
  "phonesRedacted": "{PHONE}",
  "ipsRedacted": "{IP}",
} as const;

export type Redacted = keyof typeof PLACEHOLDERS;

/** Letters of the scripts that put spaces between words. In the others, ASCII ends an address. */
const LETTER = String
  .raw`[[\p{L}\p{M}\p{Nd}]--[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
const MAILBOX = new RegExp(`(?:${LETTER}|_)(?:${LETTER}|[._%+'\\-]){0,63}$`, "v");
/** An ending in ASCII leaves alone the suffix that some languages join to it. */
const DOMAIN = new RegExp(
  `(?:(?:${LETTER}|-){1,63}(?:\\.| ?[\\[\\(]dot[\\]\\)] ?)){1,8}(?:xn--[a-z\\d\\-]+|[a-z]{2,24}|(?:(?!\\d)${LETTER}){2,24})`,
  "ivy",
);
const AT_SIGN = /[@＠]|%40|[[(](?:at|AT)[\])]/g;
/** As in `logo@2x.png`. */
const IMAGE_SCALE = /^\d(\.\d)?x\.[a-z]+$/i;

/** Global addresses start with 2 or 3, or carry an IPv4 address that is found by itself. */
const IPV6 = /[23][\da-f]{3}(?::[\da-f]{0,4}){2,7}(?!\w|:[\w:])/iy;
const IPV4 = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|[.,]\d)/g;
const VERSION_BEFORE =
  /(\b(versions?|versión|ver|v|release|build|firmware|section|clause|chapter)|§|версия|संस्करण|वर्जन|版本)\W{0,3}$|[a-z]\/$/i;
const NETWORK_WORD =
  /\b(ip|ipv4|dns|address|server|host|ping|port|connect|resolver|gateway|proxy|from)|:\/\/|आईपी|адрес|地址/i;
/** Four numbers that are all this small are more often a version or a section. */
const SMALL_NUMBER = 20;
const PUBLIC_RESOLVER = /^(8\.8\.[48]\.[48]|1\.1\.1\.1|1\.0\.0\.1|9\.9\.9\.9)$/;

/** Seven characters or more that start and end with a digit, and could be numbers of either kind. */
const NUMBERS = new RegExp(
  `${DIGIT}(?:${DIGIT}|[ .()/\u00a0\u2010-\u2015\u202f-]){5,200}${DIGIT}`,
  "g",
);
const REACH = 32;

type Span = [start: number, end: number, kind: Redacted];

function findEmails(text: string, spans: Span[]): void {
  for (let found; (found = AT_SIGN.exec(text));) {
    const { index, 0: sign } = found;
    const after = index + sign.length, isSpelt = sign.length === 4;
    const end = isSpelt && text[index - 1] === " " ? index - 1 : index;
    DOMAIN.lastIndex = isSpelt && text[after] === " " ? after + 1 : after;
    const domain = DOMAIN.exec(text)?.[0];
    const mailbox = domain && MAILBOX.exec(text.slice(Math.max(0, end - 64), end))?.[0];
    if (!mailbox || IMAGE_SCALE.test(domain)) continue;
    spans.push([end - mailbox.length, DOMAIN.lastIndex, "emailsRedacted"]);
  }
}

function isIpv4(address: string, before: string, after: string): boolean {
  if (VERSION_BEFORE.test(before) || !isPublicAddress(address)) return false;
  const parts = address.split(".").map(Number);
  // Some languages write 1.250.000.000 for a sum.
  const isAmbiguous = parts.slice(0, 3).every((part) => part <= SMALL_NUMBER) ||
    /^\d+(\.\d{3}){3}$/.test(address) && /^\W{0,2}([\p{Sc}]|eur|usd)/iu.test(after);
  return !isAmbiguous || PUBLIC_RESOLVER.test(address) || /^:\d/.test(after) ||
    NETWORK_WORD.test(before) && !/\b(up(dat|grad)|version)/i.test(before);
}

function findNumbers(text: string, spans: Span[]): void {
  for (let found; (found = NUMBERS.exec(text));) {
    const { index, 0: numbers } = found;
    const offset = Math.max(0, index - REACH), from = index - offset, to = from + numbers.length;
    const near = asciiDigits(text.slice(offset, offset + to + REACH));
    for (const { index: start, 0: address } of near.matchAll(IPV4)) {
      const end = start + address.length;
      if (start >= from && end <= to && isIpv4(address, near.slice(0, start), near.slice(end))) {
        spans.push([offset + start, offset + end, "ipsRedacted"]);
      }
    }
    for (const [start, end] of findPhones(near, from, to)) {
      spans.push([offset + start, offset + end, "phonesRedacted"]);
    }
  }
}

function findIpv6(text: string, spans: Span[]): void {
  for (let colon = 3; (colon = text.indexOf(":", colon + 1)) >= 0;) {
    const index = IPV6.lastIndex = colon - 4,
      address = IPV6.exec(text)?.[0].replace(/(?<!:):$/, "");
    if (address && !/[\da-z]/i.test(text[index - 1] ?? "") && isPublicAddress(address)) {
      spans.push([index, index + address.length, "ipsRedacted"]);
    }
  }
}

function replace(text: string, spans: Span[], onRedact?: (kind: Redacted) => void): string {
  let result = "", done = 0;
  for (const [start, end, kind] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (start >= done) {
      result += text.slice(done, start) + PLACEHOLDERS[kind];
      onRedact?.(kind);
    }
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Replaces all three kinds, and tells of each one that it replaces. */
export function redact(text: string, onRedact?: (kind: Redacted) => void): string {
  const spans: Span[] = [];
  findEmails(text, spans);
  findIpv6(text, spans);
  findNumbers(text, spans);
  return replace(text, spans, onRedact);
}

/** For a row's URL, in which a long number is the name of an article. */
export function redactEmails(text: string, onRedact?: (kind: Redacted) => void): string {
  const spans: Span[] = [];
  findEmails(text, spans);
  return replace(text, spans, onRedact);
}
