import { lazy, Suspense, type ReactNode } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { messageOf } from "../scenario/failure.ts";
import { Header } from "./header/Header.tsx";
import { LessonView } from "./LessonView.tsx";
import { ProgramShow } from "./present/ProgramShow.tsx";
import { ProgramView } from "./program/ProgramView.tsx";
import { useAudience } from "./session/display-store.ts";
import { Notice } from "./session/Notice.tsx";
import { useSession } from "./session/session-store.ts";
import "./present/present.css";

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
  const inLesson = useSession((session) => session.inLesson);
  const audience = useAudience();
  const Program = audience ? ProgramShow : ProgramView;
  return (
    <div className="app">
      <Header />
      <main data-audience={audience}>
        <ErrorBoundary FallbackComponent={Fault} resetKeys={[scenario, inLesson]}>
          {inLesson ? (
            <LessonView />
          ) : scenario.kind === "program" ? (
            <Program scenario={scenario} />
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
