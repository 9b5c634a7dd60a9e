import { useEffect, useState } from "react";

/** Whether a condition has held for so many milliseconds on end, with `key` unchanged. */
export function useLasting(holds: boolean, milliseconds: number, key?: string): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    if (!holds) return undefined;
    const timer = setTimeout(() => setLasted(true), milliseconds);
    return () => {
      clearTimeout(timer);
      setLasted(false);
    };
  }, [holds, milliseconds, key]);
  return holds && lasted;
}
