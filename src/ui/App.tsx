import { lazy, Suspense, type ReactNode } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { messageOf } from "../scenario/failure.ts";
import { Header } from "./header/Header.tsx";
import { ProgramView } from "./program/ProgramView.tsx";
import { Notice } from "./session/Notice.tsx";
import { useSession } from "./session/session-store.ts";

const CollectivesMode = lazy(() => import("./collectives/CollectivesMode.tsx"));

/** The header stays up, so the work can still be shared or saved. */
function Fault({ error }: FallbackProps): ReactNode {
  return (
    <p className="card empty" role="alert">
      {messageOf(error)}. Your text is kept. Reload the page, or choose an example.
    </p>
  );
}

export function App(): ReactNode {
  const scenario = useSession((session) => session.scenario);
  return (
    <div className="app">
      <Header />
      <main>
        <ErrorBoundary FallbackComponent={Fault} resetKeys={[scenario]}>
          {scenario.kind === "program" ? (
            <ProgramView scenario={scenario} />
          ) : (
            <Suspense>
              <CollectivesMode scenario={scenario} />
            </Suspense>
          )}
        </ErrorBoundary>
      </main>
      <Notice />
    </div>
  );
}
