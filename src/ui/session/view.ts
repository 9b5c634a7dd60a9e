import type { View } from "../../scenario/view.ts";
import { useTabs } from "../editor/tab-store.ts";
import { DEEPEST_ZOOM, usePlayback } from "../playback/playback-store.ts";
import { useSelection } from "../program/selection-store.ts";
import { useSession } from "./session-store.ts";
import { useChoices } from "./view-store.ts";

/** How the scenario is being looked at, less what is as it would be anyway. */
export function captureView(): View {
  const { position, playing, window, rankWindow, scale } = usePlayback.getState();
  const [choices, { spans }, { shown }] = [useChoices.getState(), useSelection.getState(), useTabs.getState()];
  return {
    ...(Object.keys(choices).length > 0 && { choices }),
    ...(shown !== undefined && { file: shown }),
    ...(spans.length > 0 && { selection: [...spans] }),
    ...(!playing && { playhead: position }),
    ...(window[1] - window[0] < 1 && { window: [...window] }),
    ...(rankWindow[1] - rankWindow[0] < 1 && { rankWindow: [...rankWindow] }),
    ...(scale !== "same" && { scale }),
  };
}

let release: (() => void) | undefined;

/** Call it after the scenario has changed, which clears the selection. */
export function restoreView(view: View): void {
  const initial = usePlayback.getInitialState();
  const [window, rankWindow] = [view.window, view.rankWindow].map((interval) =>
    interval && interval[1] - interval[0] >= 0.5 / DEEPEST_ZOOM ? interval : initial.window,
  );
  release?.();
  useSelection.setState({ spans: view.selection ?? [] });
  useChoices.setState(view.choices ?? {}, true);
  useTabs.setState({ shown: view.file });
  usePlayback.setState({
    window,
    rankWindow,
    scale: view.scale ?? initial.scale,
    position: view.playhead ?? window[0],
    playing: view.playhead === undefined && initial.playing,
  });

  // Each run that arrives resets the zoom, so it is put back until the user zooms or changes the scenario.
  const subscriptions = [
    useSession.subscribe(() => release?.()),
    usePlayback.subscribe((now, before) => {
      if (now.window === window && now.rankWindow === rankWindow) return;
      if (now.runs === before.runs) release?.();
      else usePlayback.setState({ window, rankWindow });
    }),
  ];
  release = () => subscriptions.forEach((unsubscribe) => unsubscribe());
}
