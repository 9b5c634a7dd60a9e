import { ImageDown } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { messageOf } from "../../scenario/failure.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { notify } from "../session/notice-store.ts";
import { useTheme } from "../theme/theme-store.ts";
import { download, fileNameOf } from "./download.ts";
import "./export.css";

interface Props {
  /** The picture's title, and its file's name. */
  readonly name: string;
  readonly draw: () => SVGSVGElement;
  /** Puts the button in the corner of its parent, where it shows when pointed at or focused. */
  readonly floating?: boolean;
  /** What else can be exported from here. */
  readonly children?: ReactNode;
}

export function ExportMenu({ name, draw, floating, children }: Props): ReactNode {
  async function save(format: "svg" | "png"): Promise<void> {
    const drawing = draw();
    const { svgFile, pngFile } = await import("./image-files.ts");
    const svg = svgFile(drawing, name, useTheme.getState().palette.surface);
    download(fileNameOf(name, format), format === "svg" ? svg : await pngFile(svg));
  }

  const trigger = <IconButton icon={ImageDown} label={`Export ${name}`} data-export={floating ? "floating" : ""} />;
  return (
    <Flyout label="Export" align="end" trigger={trigger}>
      <div className="row">
        {(["svg", "png"] as const).map((format) => (
          <Popover.Close
            key={format}
            className="button"
            onClick={() => void save(format).catch((error: unknown) => notify("error", messageOf(error)))}
          >
            Save as {format.toUpperCase()}
          </Popover.Close>
        ))}
      </div>
      {children}
    </Flyout>
  );
}
