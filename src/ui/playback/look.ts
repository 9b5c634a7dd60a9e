import { useMemo } from "react";
import { inkOf, type Palette } from "../theme/palette.ts";
import { useTheme } from "../theme/theme-store.ts";
import type { Side } from "./side.ts";

/** The opacity of messages outside the selection. */
const DIMMED = 0.16;

/** How one side's pictures are coloured. */
export interface Look {
  readonly palette: Palette;
  readonly colourOf: (origin: number) => string;
  /** From back to front. Each is sampled apart, so that a selection gets the room. */
  readonly layers: readonly Layer[];
}

export interface Layer {
  readonly includes?: (origin: number) => boolean;
  readonly opacity: number;
  /** Of the room that there is for messages. */
  readonly share: number;
}

export function useLook({ seriesOf, selected }: Side): Look {
  const palette = useTheme((theme) => theme.palette);
  return useMemo(
    () => ({
      palette,
      colourOf: (origin) => palette.inks[inkOf(seriesOf(origin))],
      layers: selected
        ? [
            { includes: (origin) => !selected.has(origin), opacity: DIMMED, share: 0.5 },
            { includes: (origin) => selected.has(origin), opacity: 1, share: 1 },
          ]
        : [{ opacity: 1, share: 1 }],
    }),
    [palette, seriesOf, selected],
  );
}
