// From snaks to values, and from values to their short form in rows.

import { letterOfType } from "./ids.ts";
import { type JsonObject, mapOf, textOf } from "./parse/json.ts";
import type { Value } from "./model.ts";

export const PRECISION = { year: 9, month: 10, day: 11 } as const;

const TIME = /^(?:\+|(-))?0*(\d{4,})(-\d\d)(-\d\d)(T\d\d:\d\d:\d\dZ)$/;
const CALENDARS = new Map([["Q1985727", "gregorian"], ["Q1985786", "julian"]]);

const idInUri = (uri: unknown) => textOf(uri)?.replace(/^.*\/entity\/(?=[A-Z]\d+$)/, "");
const decimalOf = (amount: unknown) => textOf(amount)?.replace(/^\+/, "");
const numberOf = (number: unknown) => typeof number === "number" ? number : undefined;

export function valueOf(snak: unknown): Value {
  const { snaktype, datavalue: stored } = mapOf(snak);
  if (snaktype === "somevalue" || snaktype === "novalue") return { type: snaktype };
  const datavalue = mapOf(stored);
  const { type, value } = datavalue;
  return knownValue(type, value) ??
    { type: "other", value: value == null ? undefined : JSON.stringify(value), datavalue };
}

function knownValue(type: unknown, value: unknown): Value | undefined {
  const fields = mapOf(value);
  switch (type) {
    case "string":
      return typeof value === "string" ? { type, value } : undefined;
    case "wikibase-entityid":
      return entityValue(fields);
    case "monolingualtext": {
      const { text, language } = fields;
      if (typeof text !== "string" || typeof language !== "string") return undefined;
      return { type, value: text, language };
    }
    case "quantity":
      return quantityValue(fields);
    case "time":
      return timeValue(fields);
    case "globecoordinate":
      return coordinateValue(fields);
  }
}

function entityValue(fields: JsonObject): Value | undefined {
  if (typeof fields.id === "string") return { type: "entity", value: fields.id };
  const letter = letterOfType(fields["entity-type"]), number = fields["numeric-id"];
  return letter && number != null ? { type: "entity", value: letter + number } : undefined;
}

function quantityValue({ amount, unit, lowerBound, upperBound }: JsonObject): Value | undefined {
  const value = decimalOf(amount);
  if (value === undefined) return undefined;
  return {
    type: "quantity",
    value,
    ...unit != null && unit !== "1" && { unit: idInUri(unit) },
    ...lowerBound != null && { lowerBound: decimalOf(lowerBound) },
    ...upperBound != null && { upperBound: decimalOf(upperBound) },
  };
}

function timeValue(fields: JsonObject): Value | undefined {
  const match = TIME.exec(textOf(fields.time) ?? "");
  const precision = numberOf(fields.precision);
  if (!match || precision === undefined) return undefined;
  const [, sign = "", year, month, day, clock] = match;
  const calendar = idInUri(fields.calendarmodel) ?? "gregorian";
  const value: Value = {
    type: "time",
    value: sign + year + (precision >= PRECISION.month ? month : "") +
      (precision >= PRECISION.day ? day : "") + (precision > PRECISION.day ? clock : ""),
    precision,
    calendar: CALENDARS.get(calendar) ?? calendar,
  };
  for (const key of ["timezone", "before", "after"] as const) {
    if (fields[key]) value[key] = numberOf(fields[key]);
  }
  return value;
}

function coordinateValue(fields: JsonObject): Value | undefined {
  const { latitude, longitude, precision, globe, altitude } = fields;
  if (typeof latitude !== "number" || typeof longitude !== "number") return undefined;
  return {
    type: "globecoordinate",
    value: `Point(${longitude} ${latitude})`,
    latitude,
    longitude,
    ...precision != null && { precision: numberOf(precision) },
    ...globe != null && { globe: idInUri(globe) },
    ...altitude != null && { altitude: numberOf(altitude) },
  };
}

/** A string or an id as it is, and any other value as an object whose keys tell its type. */
export function plainValue(full: Value): unknown {
  if (full.type === "string" || full.type === "entity") return full.value;
  if (full.type === "other") return full.datavalue;
  const { type, value, ...details } = full;
  if (type === "monolingualtext") return { text: value, ...details };
  if (type === "quantity") return { amount: value, ...details };
  if (type === "time") return { time: value, ...details };
  return type === "globecoordinate" ? details : { snaktype: type };
}

/** The name of a value's type, which for one that Sluice does not know is the stored name. */
export const typeName = (value: Value): string =>
  value.type === "other" ? textOf(value.datavalue.type) ?? value.type : value.type;
