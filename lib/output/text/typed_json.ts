// Writes JSON by declared types. Spans of text go from the input's bytes straight to the output's.

import type { ByteWriter } from "../../platform/byte_writer.ts";
import { type ColumnType, isSpan, listColumns, type ListedColumn } from "../columns.ts";
import { writeJsonString } from "./json_string.ts";

export type WriteJson = (writer: ByteWriter, value: unknown) => void;

const COMMA = 0x2c,
  COLON = 0x3a,
  OPEN_BRACKET = 0x5b,
  CLOSE_BRACKET = 0x5d,
  OPEN_BRACE = 0x7b,
  CLOSE_BRACE = 0x7d;

function writeAny(writer: ByteWriter, value: unknown): void {
  if (typeof value === "string") writeJsonString(writer, value);
  else if (isSpan(value)) value.writeJson(writer);
  else if (Number.isFinite(value) || typeof value === "boolean") writer.text(`${value}`);
  else writer.text(JSON.stringify(value ?? null));
}

/** Every item is written after a comma, and the first comma then becomes the opening sign. */
function enclose(writer: ByteWriter, start: number, open: number, close: number): void {
  if (writer.length === start) writer.byte(open);
  else writer.bytes[start] = open;
  writer.byte(close);
}

export function jsonWriter(type: ColumnType): WriteJson {
  if (typeof type === "string") return writeAny;
  if ("struct" in type) {
    return objectWriter(listColumns(type.struct).map((field) => ({ ...field, optional: true })));
  }
  const isList = "list" in type, writeItem = jsonWriter(isList ? type.list : type.map);
  return (writer, value) => {
    if (value == null) return writer.text("null");
    const start = writer.length;
    if (isList) {
      for (const item of value as unknown[]) {
        writer.byte(COMMA);
        writeItem(writer, item);
      }
      return enclose(writer, start, OPEN_BRACKET, CLOSE_BRACKET);
    }
    for (const key in value) {
      writer.byte(COMMA);
      writeJsonString(writer, key);
      writer.byte(COLON);
      writeItem(writer, (value as Record<string, unknown>)[key]);
    }
    enclose(writer, start, OPEN_BRACE, CLOSE_BRACE);
  };
}

export function objectWriter(columns: ListedColumn[]): WriteJson {
  const members = columns.filter(({ jsonValue }) => jsonValue !== false).map((column) => {
    const key = new TextEncoder().encode(`,${JSON.stringify(column.jsonKey ?? column.name)}:`);
    return {
      key: new DataView(key.buffer),
      keyLength: key.length,
      get: column.jsonValue || column.get,
      write: jsonWriter(column.jsonValue ? "json" : column.type),
      isOptional: column.optional === true,
    };
  });
  return (writer, record) => {
    if (record == null) return writer.text("null");
    const start = writer.length;
    for (const { key, keyLength, get, write, isOptional } of members) {
      const value = get(record);
      if (isOptional && value === undefined) continue;
      writer.copy(key, 0, keyLength);
      write(writer, value);
    }
    enclose(writer, start, OPEN_BRACE, CLOSE_BRACE);
  };
}
