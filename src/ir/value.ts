export type IntegerType = "int8" | "uint8" | "int16" | "uint16" | "int32" | "uint32" | "int64" | "uint64";
export type ValueType = IntegerType | "float32" | "float64" | "bool" | "text";

/** A bool is 0 or 1. A 64-bit integer is a bigint exactly when it is not a safe integer. */
export type Value = number | bigint | string;

/** What one value takes in a message. */
export const BYTES: Readonly<Record<ValueType, number>> = {
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  uint64: 8,
  float32: 4,
  float64: 8,
  bool: 4,
  text: 1,
};

export const isInteger = (type: ValueType): type is IntegerType => type.includes("int");
export const isFloat = (type: ValueType): boolean => type === "float32" || type === "float64";

/** What a variable holds before its first assignment. */
export const zeroOf = (type: ValueType): Value => (type === "text" ? "" : 0);
