import { X } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { IconButton } from "../controls/IconButton.tsx";
import { dismissNotice, useNotice } from "./notice-store.ts";
import "./notice.css";

/** How long news that needs no action stays up, in milliseconds. */
const LINGER = 6000;

export function Notice(): ReactNode {
  const { notice } = useNotice();
  useEffect(() => {
    const timer = notice?.tone === "info" ? setTimeout(dismissNotice, LINGER) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  return (
    <div className="notice" data-tone={notice.tone} role={notice.tone === "error" ? "alert" : "status"}>
      {notice.text}
      <IconButton icon={X} label="Dismiss" onClick={dismissNotice} />
    </div>
  );
}
