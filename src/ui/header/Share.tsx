import { Download, Link } from "lucide-react";
import { useState, type ReactNode } from "react";
import { messageOf } from "../../scenario/failure.ts";
import { formatScenario } from "../../scenario/scenario.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { publishAddress } from "../session/address.ts";
import { useSession } from "../session/session-store.ts";

const IS_LOCAL = ["127.0.0.1", "localhost"].includes(location.hostname);

function save(): void {
  const text = formatScenario(useSession.getState().scenario);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "haloscope-scenario.json" }).click();
  URL.revokeObjectURL(href);
}

export function Share(): ReactNode {
  const [{ link, news }, setShared] = useState<{ link?: string; news?: string }>({});

  async function share(): Promise<void> {
    let link: string | undefined;
    try {
      link = publishAddress();
      setShared({ link, news: "Copying…" });
      await navigator.clipboard.writeText(link);
      setShared({ link, news: "Link copied" });
    } catch (error) {
      // Browsers keep the clipboard from pages that are not served securely.
      setShared({ link, news: link ? "Copy this link" : messageOf(error) });
    }
  }

  const trigger = (
    <button type="button" className="button primary" onClick={() => void share()}>
      <Link />
      Share
    </button>
  );
  return (
    <Flyout label="Share" align="end" trigger={trigger}>
      <div className="share">
        <strong role="status">{news}</strong>
        {link && (
          <span className="field">
            <input aria-label="Link" readOnly value={link} onFocus={(event) => event.target.select()} />
          </span>
        )}
        <p className="hint">It holds the whole input, with every setting. Nothing is uploaded.</p>
        {IS_LOCAL && (
          <p className="hint">
            This address is your own computer’s. Others need to run Haloscope too, or a link from a hosted copy.
          </p>
        )}
        <button type="button" className="button" onClick={save}>
          <Download />
          Save as a file
        </button>
      </div>
    </Flyout>
  );
}
