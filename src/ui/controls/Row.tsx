import type { ReactNode } from "react";

interface Props {
  readonly name: string;
  readonly hint?: ReactNode;
  readonly children: ReactNode;
}

/** One labelled line of a `.form`. */
export function Row({ name, hint, children }: Props): ReactNode {
  return (
    <>
      <span className="form-name">{name}</span>
      <div className="form-control">
        {children}
        {hint && <p className="hint">{hint}</p>}
      </div>
    </>
  );
}
