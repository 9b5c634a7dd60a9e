import { isLink, linkTo, openLink } from "../../scenario/link.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { notifyUnopened } from "./notice-store.ts";
import { open, sameScenario, useSession } from "./session-store.ts";

/** The scenario that the address bar holds. */
let addressed: Scenario | undefined;

const bareAddress = (): string => location.pathname + location.search;

async function openAddress(): Promise<void> {
  if (!isLink(location.hash)) return;
  try {
    const scenario = await openLink(location.hash);
    const current = useSession.getState().scenario;
    addressed = sameScenario(scenario, current) ? current : scenario;
    if (addressed !== current) open({ scenario });
  } catch (error) {
    notifyUnopened(error);
    history.replaceState(null, "", bareAddress());
  }
}

/** Opens the link in the address bar, now and whenever it changes. */
export function followAddress(): Promise<void> {
  addEventListener("hashchange", () => void openAddress());
  // Once the screen differs from the link, a reload must bring back the screen. Back still leads to the link.
  useSession.subscribe(({ scenario }) => {
    if (scenario !== addressed && isLink(location.hash)) history.pushState(null, "", bareAddress());
  });
  return openAddress();
}

/** Puts a link to the screen in the address bar, and returns it. */
export function publishAddress(): string {
  addressed = useSession.getState().scenario;
  const link = linkTo(addressed, location.href);
  history.replaceState(null, "", link);
  return link;
}
