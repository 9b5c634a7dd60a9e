import { sizeOf } from "../ir/array.ts";
import { refuse } from "../ir/diagnostic.ts";
import type { ArrayVariable } from "../ir/program.ts";
import type { Value, ValueType } from "../ir/value.ts";

const MOST_BYTES = 2 ** 30;

const COLUMNS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: Float64Array,
  uint64: Float64Array,
  float32: Float32Array,
  float64: Float64Array,
  bool: Uint8Array,
} satisfies Record<Exclude<ValueType, "text">, unknown>;

export type Values = { [address: number]: Value; readonly length: number };

/** The arrays of one run. Each is allocated when the generated code first mentions it. */
export class Storage {
  readonly arrays = new Map<ArrayVariable, Values>();
  private bytes = 0;

  valuesOf(array: ArrayVariable): Values {
    if (!this.arrays.has(array)) this.arrays.set(array, this.allocate(array));
    return this.arrays.get(array)!;
  }

  private allocate(array: ArrayVariable): Values {
    const { type, name, span } = array;
    const length = sizeOf(array);
    this.bytes += length * (type === "text" ? 8 : COLUMNS[type].BYTES_PER_ELEMENT);
    if (this.bytes > MOST_BYTES) {
      refuse(
        "limit",
        `with ${name}, the arrays need more than the limit of 1 GiB to compute values; use a smaller size`,
        span,
      );
    }
    return type === "text" ? Array.from({ length }, () => "") : new COLUMNS[type](length);
  }
}

/** Arrays keep 64-bit integers in doubles. */
export function storable(value: Value): Value {
  return typeof value === "bigint"
    ? refuse("limit", `${value} is too large for an array element, whose limit is 2^53; keep it in a scalar`)
    : value;
}
