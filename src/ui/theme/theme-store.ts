import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useDisplay } from "../session/display-store.ts";
import { readPalette, type Palette } from "./palette.ts";
import "./tokens.css";

type Theme = "light" | "dark";

interface ThemeState {
  readonly theme: Theme;
  readonly palette: Palette;
  readonly toggle: () => void;
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Whether the theme is dark, or null to follow the system. */
const useChoice = create(persist<{ dark: boolean | null }>(() => ({ dark: null }), { name: "haloscope-theme" }));

function apply(): Pick<ThemeState, "theme" | "palette"> {
  const theme = (useChoice.getState().dark ?? systemIsDark.matches) ? "dark" : "light";
  document.documentElement.dataset.theme = theme;
  return { theme, palette: readPalette() };
}

export const useTheme = create<ThemeState>((set, get) => {
  useChoice.subscribe(() => set(apply()));
  useDisplay.subscribe(() => set(apply()));
  systemIsDark.addEventListener("change", () => set(apply()));
  // Canvases do not redraw their text by themselves when its font arrives.
  document.fonts.addEventListener("loadingdone", () => set(apply()));
  return {
    ...apply(),
    toggle() {
      const dark = get().theme === "light";
      useChoice.setState({ dark: dark === systemIsDark.matches ? null : dark });
    },
  };
});
