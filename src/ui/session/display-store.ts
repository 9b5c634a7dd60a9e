import { create } from "zustand";

/** In another site's frame the page is a guest: it keeps nothing, and leaves the history alone. */
export const EMBEDDED = new URLSearchParams(location.search).has("embed");

export const useDisplay = create(() => ({ presenting: false }));

useDisplay.subscribe(({ presenting }) => document.documentElement.toggleAttribute("data-presenting", presenting));

/** Where the browser refuses the full screen, the window will do. */
export function present(presenting: boolean): void {
  useDisplay.setState({ presenting });
  if (presenting && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

// On the full screen, the browser keeps Escape for itself.
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));

/** Whether the screen is for people who watch, and so has few controls. */
export function useAudience(): boolean {
  return useDisplay(({ presenting }) => presenting) || EMBEDDED;
}
