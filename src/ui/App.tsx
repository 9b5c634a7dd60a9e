import { lazy, Suspense, type ReactNode } from "react";
import { Header } from "./header/Header.tsx";
import { ProgramView } from "./program/ProgramView.tsx";
import { Notice } from "./session/Notice.tsx";
import { useSession } from "./session/session-store.ts";

const CollectivesMode = lazy(() => import("./collectives/CollectivesMode.tsx"));

export function App(): ReactNode {
  const scenario = useSession((session) => session.scenario);
  return (
    <div className="app">
      <Header />
      <main>
        {scenario.kind === "program" ? (
          <ProgramView scenario={scenario} />
        ) : (
          <Suspense>
            <CollectivesMode scenario={scenario} />
          </Suspense>
        )}
      </main>
      <Notice />
    </div>
  );
}
