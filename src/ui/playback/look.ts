import { useMemo } from "react";
import { inkOf, type Palette } from "../theme/palette.ts";
import { useTheme } from "../theme/theme-store.ts";
import type { Marks, Side } from "./side.ts";

/** The opacity of messages outside the selection. */
const DIMMED = 0.16;

/** How one side's pictures are coloured. */
export interface Look {
  readonly palette: Palette;
  readonly colourOf: (origin: number) => string;
  /** From back to front. Each is sampled apart, so that a selection gets the room. */
  readonly layers: readonly Layer[];
  readonly marks: Marks;
}

export interface Layer {
  readonly includes?: (origin: number) => boolean;
  readonly among?: Uint32Array;
  readonly opacity: number;
  /** Of the room that there is for messages. */
  readonly share: number;
}

function layersOf(selected: Side["selected"], { among, path }: Marks): Layer[] {
  const dimmed = { opacity: DIMMED, share: 0.5 };
  if (among) return [dimmed, { among, opacity: 1, share: 1 }];
  if (!selected) return [{ opacity: path ? 0.45 : 1, share: 1 }];
  return [
    { ...dimmed, includes: (origin) => !selected.has(origin) },
    { includes: (origin) => selected.has(origin), opacity: 1, share: 1 },
  ];
}

export function useLook({ seriesOf, selected, marks }: Side): Look {
  const palette = useTheme((theme) => theme.palette);
  return useMemo(
    () => ({
      palette,
      colourOf: (origin) => palette.inks[inkOf(seriesOf(origin))],
      layers: layersOf(selected, marks ?? {}),
      marks: marks ?? {},
    }),
    [palette, seriesOf, selected, marks],
  );
}
