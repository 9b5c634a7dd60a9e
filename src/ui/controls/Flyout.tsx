import { Popover } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

interface Props {
  readonly trigger: ReactElement;
  readonly label: string;
  readonly align?: "start" | "center" | "end";
  readonly side?: "bottom" | "left";
  readonly children: ReactNode;
}

/** Controls or details that open on demand. They are mounted only while open. */
export function Flyout({ trigger, label, align = "start", side, children }: Props): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="flyout"
          aria-label={label}
          {...{ align, side }}
          sideOffset={side === "left" ? 16 : 6}
          collisionPadding={8}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
