// A board as the package takes and gives it: rows of `X`, `O` and `.`, from the top.

import { pointAt, sideOf, SYMBOLS } from "../components/frames.js";
import type { Grid, Stones } from "../components/types";

export function rowsOf({ size: [width, height] }: Grid, stones: Stones) {
  const symbol = (column: number, row: number) => {
    const side = stones.get(pointAt(column, row));
    return side ? SYMBOLS[side] : ".";
  };
  const row = (index: number) =>
    Array.from({ length: width }, (_, column) => symbol(column, height - 1 - index));
  return Array.from({ length: height }, (_, index) => row(index).join(""));
}

export function stonesOfRows(rows: string[]) {
  const stones: Stones = new Map();
  for (const [index, row] of rows.entries()) {
    for (const [column, side] of Array.from(row, sideOf).entries()) {
      if (side) stones.set(pointAt(column, rows.length - 1 - index), side);
    }
  }
  return stones;
}
