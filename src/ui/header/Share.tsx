import { Code, Download, Link } from "lucide-react";
import { useState, type ReactNode } from "react";
import { messageOf } from "../../scenario/failure.ts";
import { formatScenario } from "../../scenario/scenario.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { download, fileNameOf } from "../download/download.ts";
import { linkToScreen, onShow, publishAddress } from "../session/address.ts";
import { useSession } from "../session/session-store.ts";

const IS_LOCAL = ["127.0.0.1", "localhost"].includes(location.hostname);

function save(): void {
  const content = onShow();
  const name = fileNameOf(content.kind === "lesson" ? content.title : "haloscope scenario", "json");
  download(name, new Blob([formatScenario(content)], { type: "application/json" }));
}

function embedCode(): string {
  const frame = { src: linkToScreen("embed"), title: "Haloscope", width: "100%", height: "600" };
  return Object.assign(document.createElement("iframe"), frame).outerHTML;
}

export function Share(): ReactNode {
  const [{ name, text, news }, setShared] = useState<{ name?: string; text?: string; news?: string }>({});
  const inLesson = useSession((session) => session.inLesson);

  async function copy(name: string, make: () => string): Promise<void> {
    let text: string | undefined;
    try {
      text = make();
      setShared({ name, text, news: "Copying…" });
      await navigator.clipboard.writeText(text);
      setShared({ name, text, news: `${name} copied` });
    } catch (error) {
      // Browsers keep the clipboard from pages that are not served securely.
      setShared({ name, text, news: text ? `Copy this ${name.toLowerCase()}` : messageOf(error) });
    }
  }

  const trigger = (
    <button type="button" className="button primary" onClick={() => void copy("Link", publishAddress)}>
      <Link />
      Share
    </button>
  );
  return (
    <Flyout label="Share" align="end" trigger={trigger}>
      <div className="share">
        <strong role="status">{news}</strong>
        {text && (
          <span className="field">
            <input aria-label={name} readOnly value={text} onFocus={(event) => event.target.select()} />
          </span>
        )}
        <p className="hint">
          {inLesson
            ? "It holds the whole lesson, and opens at this step."
            : "It holds the whole input, the view and the selection, and the playhead if you have paused."}{" "}
          Nothing is uploaded.
        </p>
        {IS_LOCAL && (
          <p className="hint">
            This address is your own computer’s. Others need to run Haloscope too, or a link from a hosted copy.
          </p>
        )}
        <div className="row">
          <button type="button" className="button" onClick={save}>
            <Download />
            Save as a file
          </button>
          <button type="button" className="button" onClick={() => void copy("Embed code", embedCode)}>
            <Code />
            Copy embed code
          </button>
        </div>
      </div>
    </Flyout>
  );
}
